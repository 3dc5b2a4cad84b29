import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { dice, randomFrom } from "../../src/games/random.ts";
import type { Message, Player } from "../discord/index.ts";
import { type Chooser, chooserFor } from "./moves.ts";

const THINK_MS = [900, 2200] as const;
/** After so many looks without a board in a running round, it asks for one, as after a restart. */
const PATIENCE = 6;

const controlOn = (party: Message, name: string): string | undefined =>
  party.buttons.find(({ customId }) => customId.startsWith(`party:${name}:`))?.customId;

/** A simulated player at one party. It uses Discord as a person does, so the bot cannot tell. */
export class Guest {
  readonly #dice = dice(randomFrom(randomBytes(16)));
  #own: Message | undefined;
  #game: { session: string; choose: Chooser } | undefined;
  #waited = 0;
  #hasPassedHostOn = false;

  constructor(
    private readonly player: Player,
    private readonly party: Message,
  ) {}

  /** Returns the bot's reason if it was turned away. */
  async join(): Promise<string | undefined> {
    const outcome = await this.player.click(this.party, controlOn(this.party, "join") ?? "Join");
    if (!outcome.answered) return "The bot did not answer.";
    this.#own = outcome.message;
    return this.#own.buttons.length > 0 ? undefined : this.#own.text;
  }

  /** Plays until the party's message has no buttons. It never keeps the process alive. */
  async stay(): Promise<void> {
    while (this.#own && !this.party.deleted && this.party.buttons.length > 0) {
      await delay(this.#dice.between(...THINK_MS), undefined, { ref: false });
      await this.act();
    }
  }

  /** Takes one look, and presses at most what a person could. */
  async act(): Promise<void> {
    const own = this.#own;
    const [, game, session] =
      own?.buttons.find(({ customId }) => customId.startsWith("play:"))?.customId.split(":") ?? [];
    if (!own || !game || !session) return this.#wait();
    if (this.#game?.session !== session)
      this.#game = { session, choose: chooserFor(game, this.#dice) };
    [this.#waited, this.#hasPassedHostOn] = [0, false];
    const choice = this.#game.choose(own);
    if (choice) await this.player.click(own, choice);
  }

  async #wait(): Promise<void> {
    const { player, party } = this;
    if (party.text.includes(`: ${player.name}\n`)) return this.#passHostOn();
    const myBoard = controlOn(party, "board");
    if (!myBoard || ++this.#waited % PATIENCE !== 0) return;
    const outcome = await player.click(party, myBoard);
    if (outcome.kind === "replied" && outcome.message.buttons.length > 0)
      this.#own = outcome.message;
  }

  /** Hosting is for people. If the role comes straight back, none is left, and it goes home. */
  async #passHostOn(): Promise<void> {
    await this.player.click(this.party, controlOn(this.party, "leave") ?? "Leave");
    this.#own = undefined;
    if (this.#hasPassedHostOn) return;
    this.#hasPassedHostOn = true;
    // The message must first name the new host.
    await this.party.nextFrame().catch(() => {});
    await this.join();
  }
}
