import { setTimeout as delay } from "node:timers/promises";
import type {
  Channel,
  Guild,
  Message,
  OptionValue,
  Outcome,
  Player,
} from "../../../playground/discord/index.ts";
import { readBeforePressing } from "../../../playground/simulated/patience.ts";
import type { Luck } from "../luck.ts";
import type { PlayRecord } from "../record/record.ts";
import type { Played } from "../record/sight.ts";
import type { Report } from "../report.ts";

const THINK_MS = [200, 900] as const;
const SULK_MS = 700;
const DOUBLE_CLICK_PERCENT = 4;

export interface Venue {
  record: PlayRecord;
  report: Report;
  /** "closing" asks players to finish up, and "closed" to stop where they are. */
  hours: "open" | "closing" | "closed";
}

/** One simulated person, with the ways in which they use Discord's app. */
export class Visitor {
  /** The message that they are looking at. */
  board: Message | undefined;
  /** Their latest Save was seen to work, so they know what Load will open. */
  trustsSave = false;
  /** They pressed Load, and have not seen it work yet. */
  loading = false;
  /** The latest private line that the bot told them. */
  told = "";
  playsInDm = false;

  constructor(
    readonly player: Player,
    readonly guild: Guild,
    readonly luck: Luck,
    readonly venue: Venue,
    /** At closing time they leave their game as it is, to its clock or the 24-hour rule. */
    private readonly walksOut: boolean,
  ) {}

  get name(): string {
    return this.player.account.globalName ?? "";
  }

  get closing(): boolean {
    return this.venue.hours !== "open";
  }

  get hasLeft(): boolean {
    return this.closing && this.walksOut;
  }

  /** The game on their board, with all that they remember of it. */
  get playing(): Played | undefined {
    return this.board && this.venue.record.gameOn(this.board.id);
  }

  turnTo(board: Message | undefined): void {
    this.board = board;
    this.told = "";
  }

  think(): Promise<void> {
    return delay(this.luck.between(...THINK_MS));
  }

  command(name: string, options: Record<string, OptionValue>, where?: Channel): Promise<Outcome> {
    const { player, luck, guild } = this;
    const channel = where ?? luck.pick(guild.channels.filter(({ isVoice }) => !isVoice));
    if (this.playsInDm) this.venue.report.count("played: commands in a DM");
    const typist = this.playsInDm ? player.inBotDm() : player.in(channel);
    return this.#follow(typist.command(name, options));
  }

  async click(name: string, message = this.board): Promise<Outcome> {
    if (!message) throw new Error(`${this.name} has no board to press ${name} on`);
    await readBeforePressing(message, name);
    return this.#follow(this.player.click(message, name));
  }

  /** A click that now and then goes out twice, as from two devices. */
  async tap(name: string): Promise<void> {
    const { board, player, luck, venue } = this;
    if (board) await readBeforePressing(board, name);
    const twice = board?.button(name)?.disabled === false && luck.chance(DOUBLE_CLICK_PERCENT);
    const clicks = [board ? this.#follow(player.click(board, name)) : this.click(name)];
    if (twice && !board.deleted) {
      venue.report.count("played: double clicks");
      clicks.push(this.#follow(player.forceClick(board, name)));
    }
    await Promise.all(clicks);
  }

  /** Presses a button, and fills in its modal if one opens. */
  async type(name: string, text: string): Promise<Outcome> {
    const asked = await this.click(name);
    if (asked.kind !== "modal") return asked;
    await this.think();
    return this.#follow(this.player.submit(asked.modal, text));
  }

  async #follow(action: Promise<Outcome>): Promise<Outcome> {
    const outcome = await action;
    const { record, report } = this.venue;
    report.count(`interactions: ${outcome.kind}`);
    if (outcome.kind === "failed") {
      record.wentUnanswered(this.player.id);
      await delay(SULK_MS);
    } else if (outcome.kind === "replied") {
      const { message } = outcome;
      if (message.buttons.length > 0) this.board = message;
      else this.told = message.text;
    }
    return outcome;
  }
}
