import type { Report } from "../report.ts";
import { clear } from "./clear.ts";
import { lobby } from "./duel.ts";
import { type GemfallSight, gemfall } from "./gemfall.ts";
import { findLevelNumber } from "./levels.ts";
import { pairs } from "./pairs.ts";
import { type Podium, readPodium, readRound } from "./parties.ts";
import {
  type Move,
  moveButton,
  type Played,
  type Reader,
  type Shown,
  type Sight,
  stampOf,
} from "./sight.ts";
import { simon } from "./simon.ts";

const READERS: readonly Reader[] = [pairs, lobby, simon, gemfall, clear];
/** The buttons under an ending, and those of a race, which name the game that they belong to. */
const LINK = /^(\w+):(?:start|rematch|ready|board):\d+:([^:]+):/;
const REVIEW = /^review:open:(.+)/;

/** A frame that Discord accepted. */
export interface Showing {
  messageId: string;
  /** The user whom the message first answered. */
  owner: string;
  /** The message answers /daily. */
  isDaily: boolean;
  frame: Shown;
  at: number;
  /** The interaction whose token carried it. None for an edit through the channel. */
  carrier: bigint | undefined;
  /** It is that interaction's answer, and not a later edit. */
  answers: boolean;
}

/** Holds each new frame against the last one and the moves sent since. */
export class PlayRecord {
  /** Oldest first. */
  readonly games = new Map<string, Played>();
  /** For each user, how many of their interactions got no answer. */
  readonly unanswered = new Map<string, number>();
  /** By party and round. */
  readonly podiums = new Map<string, Podium>();
  readonly #onMessage = new Map<string, Played>();
  readonly #saves = new Map<string, Pick<Played, "run" | "owner" | "sight">>();

  constructor(private readonly report: Report) {}

  /** The game that the message's present frame shows. */
  gameOn(messageId: string): Played | undefined {
    return this.#onMessage.get(messageId);
  }

  /** Whether this user was shown a save with this score. */
  savedAt(user: string, score: number): boolean {
    return [...this.#saves.values()].some((it) => it.owner === user && it.sight.score === score);
  }

  /** Whether a save of this run was ever shown. */
  wasSaved(run: string): boolean {
    return [...this.#saves.values()].some((it) => it.run === run);
  }

  sent(gameId: string, move: Move): void {
    const played = this.games.get(gameId);
    if (played && (played.reader.steady || move.stamp === played.stamp)) played.open.push(move);
  }

  wentUnanswered(user: string): void {
    this.unanswered.set(user, (this.unanswered.get(user) ?? 0) + 1);
  }

  shown(showing: Showing): void {
    const { messageId, frame } = showing;
    const previous = this.#onMessage.get(messageId);
    this.#onMessage.delete(messageId);
    const podium = readPodium(frame);
    if (podium) this.podiums.set(`${podium.party} ${podium.round}`, podium);
    for (const reader of READERS) {
      const sight = reader.read(frame);
      const name =
        sight && this.#identify(frame, previous?.reader === reader ? previous : undefined);
      if (!sight || !name) continue;

      const known = this.games.get(name.id);
      const played = known ?? this.#begin(name, reader, sight, showing);
      if (known) this.#advance(known, reader, sight, showing);
      this.#onMessage.set(messageId, played);
      const { save } = played.sight as Partial<GemfallSight>;
      if (save) this.#saves.set(save, { ...played });
      return;
    }
  }

  /** An ending with no buttons of its own belongs to the game that its message showed before. */
  #identify(frame: Shown, previous: Played | undefined): Name | undefined {
    const reviewed = frame.buttons.map(({ customId }) => REVIEW.exec(customId)?.[1]).find(Boolean);
    return nameOn(frame) ?? (reviewed ? this.games.get(reviewed) : previous);
  }

  #begin({ game, id }: Name, reader: Reader, first: Sight, showing: Showing): Played {
    const { save, practice } = first as Partial<GemfallSight>;
    const origin = save ? this.#saves.get(save) : undefined;
    const loaded = origin && reader.follow(origin.sight, [], first, []);
    if (save && !loaded) {
      this.report.fail(
        "lost-move",
        `${id} loaded something else than was saved: ${brief(showing)}`,
      );
    } else if (!save && first.score) {
      this.report.fail("extra-move", `${id} began with a score: ${brief(showing)}`);
    }
    if (loaded) this.report.count("played: saves loaded");

    const run = origin?.run ?? id;
    const stamp = stampOn(showing.frame);
    const played: Played = {
      id,
      game,
      run,
      reader,
      stamp,
      owner: showing.owner,
      isDaily: showing.isDaily,
      resultId: practice ? id : run,
      sight: loaded ?? { ...first, score: first.score ?? 0 },
      liveText: first.ended ? "" : showing.frame.text,
      endText: first.ended ? showing.frame.text : "",
      round: readRound(showing.frame.text),
      stamps: new Set([stamp]),
      open: [],
      carrier: showing.carrier ?? 0n,
      shownAt: showing.at,
    };
    this.games.set(id, played);
    return played;
  }

  #advance(played: Played, reader: Reader, sight: Sight, showing: Showing): void {
    const { carrier = played.carrier } = showing;
    // A request that was held up can land after a later one. The next click redraws the board.
    if (carrier < played.carrier && !sight.ended) {
      this.report.count("frames: overtaken");
      return;
    }
    const stamp = stampOn(showing.frame);
    const next = reader === played.reader ? explain(played, sight, showing) : sight;
    if (!next) this.#complain(played, stamp, showing);
    else this.#tally(played, next, showing);

    if (reader.steady) played.open = played.open.filter(({ id }) => id > carrier);
    else if (stamp !== played.stamp) played.open = [];
    else played.open = played.open.filter(({ id }) => id !== carrier);
    played.reader = reader;
    played.sight = next ?? sight;
    played.sight.score ??= 0;
    played[sight.ended ? "endText" : "liveText"] = showing.frame.text;
    played.round ??= readRound(showing.frame.text);
    played.stamp = stamp;
    played.stamps.add(stamp);
    played.shownAt = showing.at;
    if (carrier > played.carrier) played.carrier = carrier;
  }

  #complain(played: Played, stamp: string, showing: Showing): void {
    const sent = played.open.map(({ action, typed }) => typed ?? action).join(", ") || "nothing";
    const wentBack = played.stamps.has(stamp) || played.sight.interrupted;
    this.report.fail(
      wentBack ? "lost-move" : "extra-move",
      `${played.game} ${played.id} stood at ${JSON.stringify(played.sight)} (${played.stamp}), ` +
        `was sent ${sent}, and showed ${brief(showing)} (${stamp})`,
    );
  }

  #tally(played: Played, next: Sight, showing: Showing): void {
    const { report } = this;
    report.count("frames: checked");
    const move = answeredMove(played, showing);
    if (move) report.count(`moves: ${played.game}`);
    if (move?.typed) report.count("played: typed moves");
    if (!next.ended || played.sight.ended) return;
    if (next.duel?.verdict) report.count(`endings: ${played.reader === pairs ? "turns" : "race"}`);
    else if (played.isDaily) report.count("endings: daily");
    else if (findLevelNumber(played)) report.count("endings: journey");
    else if (played.round) report.count("endings: party");
    else report.count(`endings: ${next.duel ? "called off" : played.game}`);
  }
}

type Name = Pick<Played, "game" | "id">;

function answeredMove({ open, stamp }: Played, { answers, carrier }: Showing): Move | undefined {
  return answers ? open.find((move) => move.id === carrier && move.stamp === stamp) : undefined;
}

/** Tries every way in which the open moves may have been applied, each at most once. */
function explain(played: Played, after: Sight, showing: Showing): Sight | undefined {
  const { reader, sight: before, open } = played;
  if (before.ended) {
    const same = after.ended && (after.score ?? before.score) === before.score;
    return same && JSON.stringify(after.duel) === JSON.stringify(before.duel) ? before : undefined;
  }
  const some = open.map((move, index) => (reader.steady ? open.slice(0, index + 1) : [move]));
  const answered = answeredMove(played, showing);
  const inDoubt = open.filter((move) => move !== answered);
  const mustMove = answered && !after.interrupted && !after.ended;
  for (const moves of mustMove ? some : [[], ...some]) {
    const next = reader.follow(before, moves, after, inDoubt);
    if (next) return next;
  }
  return undefined;
}

function firstMoveButton({ buttons }: Shown): ReturnType<typeof moveButton> {
  return moveButton(buttons.find(({ customId }) => customId.startsWith("play:"))?.customId ?? "");
}

function nameOn(frame: Shown): Name | undefined {
  const [, game, id] = frame.buttons.map(({ customId }) => LINK.exec(customId)).find(Boolean) ?? [];
  return firstMoveButton(frame) ?? (game && id ? { game, id } : undefined);
}

function stampOn(frame: Shown): string {
  return stampOf(frame.components, firstMoveButton(frame)?.version);
}

function brief({ frame }: Showing): string {
  return JSON.stringify(frame.text);
}
