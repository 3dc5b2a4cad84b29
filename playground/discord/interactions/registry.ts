import { randomUUID } from "node:crypto";
import type { Clock } from "../../../src/lib/clock.ts";
import { type Interaction, TOKEN_LIFETIME } from "./interaction.ts";

/**
 * Beyond this many interactions, older tokens are forgotten early, so that a benchmark cannot fill
 * the memory. The full soak makes about 200,000 in the life of one token.
 */
const GENERATION_SIZE = 250_000;

/**
 * Finds interactions by token. They are kept in two maps, and the older map is dropped whole, so no
 * click pays for pruning.
 */
export class InteractionRegistry {
  readonly pending = new Set<Interaction>();
  readonly #clock: Clock;
  readonly #tokenPrefix = randomUUID().replaceAll("-", "");
  #current = new Map<string, Interaction>();
  #previous = new Map<string, Interaction>();
  #currentSince: number;

  constructor(clock: Clock) {
    this.#clock = clock;
    this.#currentSince = clock.now();
  }

  /**
   * Like Discord's tokens, it starts with "interaction:" in base64, which log redaction may look
   * for.
   */
  tokenFor(id: string): string {
    return Buffer.from(`interaction:${id}:${this.#tokenPrefix}`).toString("base64url");
  }

  add(interaction: Interaction): void {
    const now = this.#clock.now();
    if (this.#current.size >= GENERATION_SIZE || now - this.#currentSince > TOKEN_LIFETIME) {
      this.#previous = this.#current;
      this.#current = new Map();
      this.#currentSince = now;
    }
    this.#current.set(interaction.token, interaction);
  }

  find(token: string): Interaction | undefined {
    return this.#current.get(token) ?? this.#previous.get(token);
  }
}
