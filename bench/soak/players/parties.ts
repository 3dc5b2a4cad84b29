import type { Message, OptionValue } from "../../../playground/discord/index.ts";
import { LEVELS } from "../../../src/features/journey/levels.ts";
import { readRound } from "../record/parties.ts";
import type { Played } from "../record/sight.ts";
import { playOn } from "./hands.ts";
import { GAMES, type GameName } from "./solo.ts";
import type { Visitor } from "./visitor.ts";

const PERCENT = { level: 30, hurry: 10, otherGame: 30, end: 30, leave: 1, askForBoard: 25 };
const PATIENCE = [8, 30] as const;
const OVER = /Th(e|at) party is over/;
const OUT = /You have left the party|You are not in this party/;

/** A few players who hold one party after another, each acting on what they see of it. */
export class PartyGroup {
  /** The public message of the present party. */
  #shared: Message | undefined;
  #opener = 0;
  #parties: number;
  readonly #joined = new Set<Visitor>();
  /** How many more looks a player takes at a board before they give it up. */
  readonly #patience = new Map<Played, number>();

  /** The parties open with the four games in turn, from the one at `first`. */
  constructor(
    private readonly members: readonly Visitor[],
    first: number,
  ) {
    this.#parties = first;
  }

  async play(): Promise<void> {
    await Promise.all(this.members.map((member) => this.#attend(member)));
  }

  async #attend(visitor: Visitor): Promise<void> {
    const { venue } = visitor;
    while (venue.hours !== "closed") {
      await visitor.think();
      if (visitor.hasLeft) return;
      const shared = this.#shared;
      const isOn = shared && !shared.deleted && !OVER.test(shared.text + visitor.told);
      if (!isOn || OUT.test(visitor.told)) this.#joined.delete(visitor);
      if (visitor.closing && !this.#joined.has(visitor)) return;
      visitor.told = "";
      if (!isOn) await this.#open(visitor);
      else if (this.#joined.has(visitor)) await this.#takePart(visitor, shared);
      else if ((await visitor.click("Join", shared)).kind === "replied") this.#joined.add(visitor);
    }
    venue.report.fail("stuck", `${visitor.name} could not leave a party: ${this.#shared?.text}`);
  }

  /** They take turns, since one person may host only so many. It also brings back a lost party. */
  async #open(visitor: Visitor): Promise<void> {
    const { members } = this;
    if (visitor !== members[this.#opener % members.length]) return;
    const channel = this.#shared?.channel;
    const options = chooseOptions(visitor, GAMES[this.#parties % GAMES.length] as GameName);
    const opened = await visitor.command("party", options, channel?.deleted ? undefined : channel);
    this.#opener++;
    if (opened.kind !== "replied" || opened.message.private) return;
    this.#parties++;
    this.#shared = opened.message;
    this.#joined.clear();
  }

  async #takePart(visitor: Visitor, shared: Message): Promise<unknown> {
    const { luck, playing, closing, name } = visitor;
    const isOwn = playing && !visitor.board?.deleted && playing.id.startsWith(findPartyId(shared));
    const own = isOwn && playing.round === readRound(shared.text) && playing;
    if (luck.chance(PERCENT.leave)) return visitor.click("Leave", shared);
    if (shared.button("My board")) {
      if (own && !own.sight.ended) {
        const patience = this.#patience.get(own) ?? luck.between(...PATIENCE);
        this.#patience.set(own, patience - 1);
        return playOn(visitor, own, closing || patience <= 0);
      }
      // This also redraws a public message that missed the end of the round.
      return luck.chance(PERCENT.askForBoard) && visitor.click("My board", shared);
    }
    if (closing) return visitor.click("Leave", shared);
    // Anyone's press redraws a message that names the wrong host.
    if (!shared.text.includes(`Host: ${name}\n`))
      return luck.chance(PERCENT.hurry) && visitor.click("Join", shared);
    if (shared.button("Next round"))
      return visitor.click(luck.chance(PERCENT.end) ? "End party" : "Next round", shared);
    if (readRound(shared.text) !== 1 && luck.chance(PERCENT.otherGame)) {
      const choices = shared.frame.selects.flatMap(({ options }) => options);
      return visitor.player.select(shared, luck.pick(choices).value);
    }
    const isFull = this.#joined.size === this.members.length;
    return (isFull || luck.chance(PERCENT.hurry)) && visitor.click("Start", shared);
  }
}

function chooseOptions({ luck }: Visitor, game: GameName): Record<string, OptionValue> {
  if (!luck.chance(PERCENT.level)) return { game };
  return { game, level: luck.pick(LEVELS.filter((level) => level.game === game)).number };
}

const findPartyId = (shared: Message): string =>
  shared.button("Join")?.customId.split(":")[2] ?? "";
