import { UNICODE_ART } from "../../ui/art.ts";
import { type Block, card, GOLD, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { msg, type Text } from "../../ui/translator.ts";
import type { Coach, MoveComment, SceneContext, Summary, Turn } from "../coach.ts";
import { hasTwist } from "./levels.ts";
import { PADS } from "./pads.ts";
import type { Relay } from "./relay-rules.ts";
import { type Colour, coloursRepeated, isColour, listDue, type Simon } from "./rules.ts";

const SECOND = 1000;
/** Two longer rows of our art would not fit in a message. */
const MAX_DRAWN = 40;
/** A pace within this share of the earlier one is steady. */
const STEADY = 0.15;
/** A pause counts as a hesitation when it is so many times the round's usual gap. */
const HESITATION = 3;

export interface Round {
  /** In the order in which it was due. */
  sequence: readonly Colour[];
  isBackwards: boolean;
  /** How many colours were repeated rightly. */
  reached: number;
  /** The press that ended the game. */
  wrong?: Colour;
  /** The milliseconds between one right press and the next press. */
  gaps: number[];
}

export const simonCoach: Coach<Simon, Round> = {
  move: "round",
  skill: { measure: "coach.simon.skill", amount: "coach.count" },
  judge,
  summarise,
  view,
};

/** A page is one player's turn. */
export const relayCoach: Coach<Relay, Round> = {
  move: "move",
  skill: simonCoach.skill,
  judge: judgeRelayTurn,
  // A tune is as long as the others let it grow, so it measures no one's skill.
  summarise(turns) {
    const count = Math.max(0, ...turns.map(({ reached }) => reached));
    return { lines: turns.length > 0 ? [msg("coach.relay.summary", { count })] : [] };
  },
  view,
};

const named = (colour: Colour | undefined): Text | string =>
  colour ? msg(`simon.colour.${colour}`) : "";

function judge(
  { before, after, input }: Turn<Simon>,
  turns: readonly Turn<Simon>[],
): MoveComment<Round> | undefined {
  const { position } = before;
  const sequence = listDue(before);
  const isRepeated = after.sequence.length > sequence.length || after.end === "won";
  if (sequence.length === 0 || !(isRepeated || after.end)) return undefined;
  const wrong = after.end === "wrong" && input && isColour(input.action) ? input.action : undefined;
  const scene = {
    sequence,
    isBackwards: hasTwist(before.level, "backwards"),
    reached: isRepeated ? sequence.length : position,
    wrong,
    gaps: listGaps(turns),
  };
  if (isRepeated) return { scene, ...judgeRepeated(scene, turns) };

  const values = { place: position + 1, length: sequence.length, due: named(sequence[position]) };
  if (after.end === "quit")
    return { scene, comment: msg("coach.simon.quit", values), isMistake: false, weight: 0 };
  const comment = wrong
    ? msg("coach.simon.wrong", {
        ...values,
        pressed: named(wrong),
        cause: findCause(scene, before),
      })
    : msg("coach.simon.timeout", values);
  return { scene, comment, isMistake: true, weight: 2 };
}

function judgeRelayTurn(
  { before, after, input }: Turn<Relay>,
  turns: readonly Turn<Relay>[],
): MoveComment<Round> | undefined {
  const { sequence } = after;
  const { position } = before;
  const out = after.seats[before.seat]?.out;
  if (!out && sequence.length === before.sequence.length) return undefined;
  // An interruption begins the turn again, so only the last presses count.
  const times = turns.flatMap((turn) => turn.input?.at ?? []);
  const own = times.slice(times.length - position - (input ? 1 : 0));
  const gaps = own.slice(1).map((at, index) => at - (own[index] ?? at));
  const pressed = input && isColour(input.action) ? input.action : undefined;
  const reached = out ? position : sequence.length;
  const scene = { sequence, isBackwards: false, reached, wrong: out && pressed, gaps };
  if (!out) {
    const comment = msg("coach.relay.added", { colour: named(pressed), place: reached });
    return { scene, comment, isMistake: false, weight: 0 };
  }
  const values = { place: position + 1, length: sequence.length, due: named(sequence[position]) };
  const comment = pressed
    ? msg("coach.simon.wrong", { ...values, pressed: named(pressed), cause: findCause(scene, {}) })
    : msg(position < sequence.length ? "coach.simon.timeout" : "coach.relay.notAdded", values);
  return { scene, comment, isMistake: true, weight: 2 };
}

/** A restart or a throttled show begins the round again, so only the presses since then count. */
function listGaps(turns: readonly Turn<Simon>[]): number[] {
  const since = turns.slice(turns.slice(0, -1).findLastIndex(({ input }) => !input) + 1);
  return since.flatMap(({ before: { pressedAt }, after, input }) =>
    input && pressedAt !== undefined && (after.note !== "missed-tap" || after.end)
      ? input.at - pressedAt
      : [],
  );
}

function judgeRepeated(
  { sequence, gaps }: Round,
  turns: readonly Turn<Simon>[],
): Omit<MoveComment, "scene"> {
  const skipped = turns.find(({ before, after }) => after.forgiven && !before.forgiven)?.before;
  if (skipped) {
    const values = { place: skipped.position + 1, due: named(sequence[skipped.position]) };
    return { comment: msg("coach.simon.skipped", values), isMistake: true, weight: 1.5 };
  }
  const longest = Math.max(...gaps);
  if (longest < SECOND || longest < HESITATION * median(gaps))
    return {
      comment: msg("coach.simon.right", { length: sequence.length }),
      isMistake: false,
      weight: 0,
    };
  const values = { seconds: longest / SECOND, place: gaps.indexOf(longest) + 2 };
  // A longer pause weighs more, but always less than a mistake.
  return {
    comment: msg("coach.simon.hesitated", values),
    isMistake: false,
    weight: 1 - SECOND / (longest + 1),
  };
}

function findCause(
  { sequence, isBackwards, reached, wrong }: Round,
  { level }: Pick<Simon, "level">,
): "skipped" | "newest" | "other" {
  const newest = isBackwards ? 0 : sequence.length - 1;
  if (reached === newest && !hasTwist(level, "fresh")) return "newest";
  return wrong === sequence[reached + 1] ? "skipped" : "other";
}

function summarise(rounds: readonly Round[], _first: Simon, last: Simon): Summary {
  if (rounds.length === 0) return { lines: [] };
  const skill = coloursRepeated(last);
  const lines = [
    msg("coach.simon.span", { skill }),
    ...paceLine(rounds),
    msg("coach.simon.noLuck"),
  ];
  // Neither a game that was given up nor a level, which has a ceiling, shows how much a player can hold.
  const isMeasured = last.end !== undefined && last.end !== "quit" && !last.level;
  return { skill: isMeasured ? skill : undefined, lines };
}

function paceLine(rounds: readonly Round[]): Text[] {
  const timed = rounds.filter(({ gaps }) => gaps.length > 0);
  if (timed.length < 2) return [];
  const half = Math.floor(timed.length / 2);
  const measurePace = (some: Round[]): number => median(some.flatMap(({ gaps }) => gaps)) / SECOND;
  const [early, late] = [measurePace(timed.slice(0, half)), measurePace(timed.slice(half))];
  const change =
    Math.abs(late - early) <= STEADY * early ? "steady" : late > early ? "slower" : "faster";
  return [msg("coach.simon.pace", { early, late, change })];
}

function median(numbers: readonly number[]): number {
  const sorted = numbers.toSorted((one, other) => one - other);
  const middle = (sorted.length - 1) / 2;
  return ((sorted[Math.floor(middle)] ?? 0) + (sorted[Math.ceil(middle)] ?? 0)) / 2;
}

function view(round: Round, context: SceneContext): Block[] {
  const { sequence, isBackwards, reached, wrong, gaps } = round;
  const { t } = context;
  const art = sequence.length > MAX_DRAWN ? UNICODE_ART : context.art;
  const pads = (colours: readonly Colour[]): string =>
    colours.map((it) => art.inText(PADS[it].resting)).join(" ");
  const pressed = pads([...sequence.slice(0, reached), ...(wrong ? [wrong] : [])]);
  const mark = art.inText(reached === sequence.length ? ICONS.done : ICONS.miss);
  const seconds = gaps.map((gap) => t("coach.simon.gap", { seconds: gap / SECOND }));
  return [
    card(
      GOLD,
      text(t(isBackwards ? "coach.simon.backwards" : "coach.simon.shown"), pads(sequence)),
      text(t("coach.simon.pressed"), `${pressed} ${mark}`.trim()),
      ...(gaps.length > 0 ? [text(t("coach.simon.gaps", { seconds: seconds.join(" · ") }))] : []),
    ),
  ];
}
