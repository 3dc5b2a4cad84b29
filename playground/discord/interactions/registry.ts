import { randomUUID } from "node:crypto";
import type { Clock } from "../../../src/lib/clock.ts";
import { type Interaction, TOKEN_LIFETIME } from "./interaction.ts";

/** Under a benchmark's load, tokens are forgotten early rather than fill the memory. */
const GENERATION_SIZE = 100_000;

/** Interactions by token, kept in two generations so that pruning costs nothing a click. */
export class InteractionRegistry {
  readonly pending = new Set<Interaction>();
  readonly #clock: Clock;
  readonly #tokenPrefix = randomUUID().replaceAll("-", "");
  #young = new Map<string, Interaction>();
  #old = new Map<string, Interaction>();
  #youngSince: number;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#youngSince = clock.now();
  }

  /** Begins as Discord's do, with "interaction:" in base64, which log redaction may look for. */
  tokenFor(id: string): string {
    return Buffer.from(`interaction:${id}:${this.#tokenPrefix}`).toString("base64url");
  }

  add(interaction: Interaction): void {
    const now = this.#clock.now();
    if (this.#young.size >= GENERATION_SIZE || now - this.#youngSince > TOKEN_LIFETIME) {
      this.#old = this.#young;
      this.#young = new Map();
      this.#youngSince = now;
    }
    this.#young.set(interaction.token, interaction);
  }

  find(token: string): Interaction | undefined {
    return this.#young.get(token) ?? this.#old.get(token);
  }
}
