import { expect } from "vitest";
import { Frame } from "../../playground/discord/content/frame.ts";
import type { Message, Player } from "../../playground/discord/index.ts";
import { GUARD_MS, isGuarded } from "../../src/ui/stray-taps.ts";
import type { World } from "../e2e/world.ts";
import { fixture, readLines, startOn } from "./fixtures.ts";

/** What a message says, in lower case and without emphasis, for assertions on single words. */
export const words = ({ text }: Message) => text.replaceAll("*", "").toLowerCase();

/** Matches a whole number, with or without a comma between its thousands. */
export const number = (value: number) =>
  new RegExp(`\\b${value.toLocaleString("en").replaceAll(",", ",?")}\\b`);

/** A message that a release left in Discord, with the players that it belongs to. */
export class OldMessage {
  readonly frame: Frame;

  constructor(
    private readonly world: World,
    private readonly kept,
    readonly message: Message,
    readonly players: Player[],
    /** What the generator noted about this scene. */
    readonly note,
  ) {
    this.frame = new Frame(kept.frame, kept.frame.at, kept.frame.edited, []);
    message.edit(this.frame);
  }

  /** Presses a button as the release drew it, whatever has been drawn over it since. */
  async press(button: string, seat = 0) {
    const wasRedrawn = this.message.frame !== this.frame;
    this.message.edit(this.frame);
    // The bot remembers its own redrawing, and would take this press for the rest of a double tap.
    if (wasRedrawn && isGuarded(this.message.button(button) ?? {})) await this.world.pass(GUARD_MS);
    return this.players[seat].click(this.message, button);
  }

  /** Presses an old button, and returns the words of the answer. */
  async read(button: string, seat = 0) {
    return words((await this.press(button, seat)).message);
  }

  choose(option: string) {
    this.message.edit(this.frame);
    return this.players[0].select(this.message, option);
  }

  /** Submits the modal that was open when the release stopped. */
  submit(typed: string) {
    const { message: source, players } = this;
    source.edit(this.frame);
    const open = { viewer: players[0].account, channel: source.channel, source, state: "open" };
    return players[0].submit({ ...this.kept.modal, ...open }, typed);
  }

  /** Turns each noted tile that is still face down, on the board as it is drawn now. */
  async findPairs(board = this.message) {
    for (const tile of this.note.flat()) {
      if (board.button(tile)) await this.players[0].click(board, tile);
    }
  }

  rows(table: "results" | "bests" | "names" | "saves", seat = 0) {
    const rows = this.world.db.selectFrom(table).selectAll();
    return rows.where("player", "=", this.players[seat].id).execute();
  }

  /** The outcomes that are recorded for its players, in the order of their seats. */
  async outcomes() {
    const results = await Promise.all(this.players.map((_, seat) => this.rows("results", seat)));
    return results.flat().map(({ outcome }) => outcome);
  }
}

/**
 * The local Discord cannot load a message, so a reply to /help takes on the old one's identity.
 * The id matters, because the bot edits a public board by the id that it stored.
 */
async function repost(kept, player: Player) {
  const { message } = await player.command("help");
  message.channel.forget(message);
  const viewer = kept.private ? player.account : undefined;
  Object.assign(message, { id: kept.id, createdAt: kept.createdAt, viewer });
  message.channel.remember(message);
  return message;
}

/** Starts today's bot seconds after a release stopped, on its database and among its messages. */
export async function reopenScenes(release: string) {
  const [{ stoppedAt, cast, notes }, ...messages] = readLines(fixture(release, "scenes.jsonl"));
  const old: Record<string, OldMessage> = {};
  const world = await startOn(fixture(release, "scenes.db"), stoppedAt, async (world) => {
    const { ann, ben, guild, discord } = world;
    const channels = [guild.general, discord.addGroupDm([ann, ben])];
    const added = cast.map(({ name, manageServer }) => world.addPlayer(name, { manageServer }));
    expect(added.map(({ id }) => id)).toEqual(cast.map(({ id }) => id));
    const everyone = [ann, ben, ...added];
    for (const kept of messages) {
      const channel = channels.find(({ id }) => id === kept.channel);
      const players = kept.players.map((id) => everyone.find((it) => it.id === id).in(channel));
      const message = await repost(kept, players[0]);
      old[kept.name] = new OldMessage(world, kept, message, players, notes[kept.name]);
    }
  });
  return { world, old };
}
