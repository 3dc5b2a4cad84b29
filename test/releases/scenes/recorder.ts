import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { expect } from "vitest";
import type { Channel, Message, Player } from "../../../playground/discord/index.ts";
import { backUp } from "../../../src/db/copy.ts";
import { openToRead } from "../../../src/db/store.ts";
import type { World } from "../../e2e/world.ts";

const ANSWER_DEADLINE_MS = 3000;

/** Collects what a release leaves in Discord. `reopenScenes` puts it back, in the same order. */
export class Recorder {
  readonly groupDm: Channel;
  /** What a test must know but cannot read from a screen, such as where the pairs lie. */
  readonly notes: Record<string, unknown> = {};
  scoresFile: Uint8Array = new Uint8Array();
  readonly #cast: { name: string; id: string; manageServer: boolean }[] = [];
  readonly #messages = new Map<string, { message: Message; players: Player[] }>();
  readonly #modals: Record<string, object> = {};

  constructor(readonly world: World) {
    this.groupDm = world.discord.addGroupDm([world.ann, world.ben]);
  }

  /** Scenes have players of their own, so that a test of one scene disturbs no other. */
  newPlayer(manageServer = false) {
    const name = `Player ${this.#cast.length + 1}`;
    const player = this.world.addPlayer(name, { manageServer });
    this.#cast.push({ name, id: player.id, manageServer });
    return player;
  }

  /** The message is written as it looks when the bot stops. */
  keep(name: string, message: Message, ...players: Player[]) {
    this.#messages.set(name, { message, players });
    return message;
  }

  /** Opens a modal from a kept message, and leaves it open. */
  async keepModal(name: string, button: string) {
    const { message, players } = this.#messages.get(name);
    const { customId, title, components, inputs } = (await players[0].click(message, button)).modal;
    this.#modals[name] = { customId, title, components, inputs };
  }

  /** Presses a button while Discord is failing, so that the move is stored but never shown. */
  async pressUnseen(player: Player, message: Message, button: string) {
    const { discord } = this.world;
    const before = message.frame;
    discord.clearLogs();
    discord.faults.rest = () => ({ kind: "server-error" });
    const lost = player.forceClick(message, button);
    await expect.poll(() => discord.requests.some(({ fault }) => fault)).toBe(true);
    await this.world.pass(ANSWER_DEADLINE_MS);
    await lost;
    discord.faults.rest = undefined;
    expect(this.world.takeViolations()).toEqual(["unanswered"]);
    expect(message.frame).toBe(before);
  }

  /** Stops the bot. It throws, and changes nothing, if the folder already has scenes. */
  async write(folder: string) {
    const { world, notes } = this;
    await world.stop();
    const source = await openToRead({ dataDir: world.dataDir });
    await backUp(source, join(folder, "scenes.db")).finally(() => source.close());

    const messages = [...this.#messages].map(([name, { message, players }]) => ({
      name,
      id: message.id,
      channel: message.channel.id,
      players: players.map(({ id }) => id),
      private: message.private,
      createdAt: message.createdAt,
      frame: message.frame,
      modal: this.#modals[name],
    }));
    const stoppedAt = new Date(world.clock.now()).toISOString();
    const writeLines = (file: string, items: readonly object[]) =>
      writeFileSync(join(folder, file), items.map((item) => `${JSON.stringify(item)}\n`).join(""));
    writeLines("scenes.jsonl", [{ stoppedAt, cast: this.#cast, notes }, ...messages]);
    writeLines("commands.jsonl", world.discord.commands);
    writeFileSync(join(folder, "scores.csv"), this.scoresFile);
  }
}
