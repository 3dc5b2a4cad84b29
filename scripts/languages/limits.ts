import { type Message, readingsOf } from "./message.ts";

/** Somewhere that Discord limits the length of text, and the messages that go there. */
interface Place {
  name: string;
  limit: number;
  /** Keys with spaces between them, in which * stands for anything. */
  keys: string;
}

/** A test plays every screen, and fails if it meets a message in a tighter place than it has here. */
const PLACES: readonly Place[] = [
  {
    name: "a form's title or label",
    limit: 45,
    keys: `*.label *.title pairs.type saves.name match3.form.paused match3.form.move`,
  },
  {
    name: "its share of a select's option",
    limit: 45,
    keys: `match3.variant *.variant.* puzzle.name clear.name review.slot review.points review.ranked saves.practice`,
  },
  {
    name: "its share of a select's option",
    limit: 65,
    keys: `*.describeSave`,
  },
  {
    name: "a button",
    limit: 80,
    keys: `common.* *.button.* *.yes *.open simon.colour.* simon.start simon.round journey.level
      concentration.menu concentration.menu.* daily.gameTitle daily.share daily.playToday
      saves.loadLast saves.delete saves.replace saves.anotherName privacy.export privacy.delete
      match.accept match.decline match.ready match.stillReady match.callOff match.myBoard
      match.forfeit match.rematch review.fromStart review.firstMistake review.previous review.next
      review.nextMistake review.summary review.move league.earlier league.later
      leaderboard.yesterday leaderboard.watch leaderboard.period.today post.play scores.whois.clear setup.zone.change setup.switch.*`,
  },
  {
    name: "a command's description or choice",
    limit: 100,
    keys: `*.description *.summary *.option.* command.* scores.import.file scores.remove.member
      scores.remove.guest scores.remove.game scores.block.member scores.whois.name
      leaderboard.period.* league.champions league.lastWeek`,
  },
  {
    name: "a form's description or placeholder",
    limit: 100,
    keys: `*.form *.form.* *.example`,
  },
  {
    name: "a select's option",
    limit: 100,
    keys: `*.score match3.moves saves.kind.* language.followDiscord review.someone league.weekOf setup.hour
      pairs.daily league.rule league.stars journey.chapter review.outcome relay.slot
      memory.rule.* concentration.rule.* simon.level.goal simon.level.rule clear.rule`,
  },
  {
    name: "a select's placeholder",
    limit: 150,
    keys: `*.pick *.pick.* *.pickTable *.pickPeriod *.pickWeek *.pickGame saves.loadAnother`,
  },
  {
    name: "its share of a picture's description",
    limit: 250,
    keys: `share.alt* post.weekAlt stats.chart.*`,
  },
  { name: "a message", limit: 2000, keys: `*` },
];

const GAME_TITLES = "simon.title memory.title concentration.title match3.title";
/** The messages that stand in for a placeholder of this name, of which the longest counts. */
const NESTED: Readonly<Record<string, string>> = { game: GAME_TITLES };
/** The room that any other value is given: enough for a score, a time or a pair of cells. */
const VALUE = "0".repeat(7);

const patterns = new Map<string, RegExp>();

function matches(keys: string, key: string): boolean {
  const source = (): string =>
    keys.replaceAll(".", "\\.").replaceAll("*", ".*").replace(/\s+/g, "|");
  const pattern = patterns.get(keys) ?? new RegExp(`^(?:${source()})$`);
  patterns.set(keys, pattern);
  return pattern.test(key);
}

export const placeOf = (key: string): Place =>
  PLACES.find(({ keys }) => matches(keys, key)) as Place;

/** The most characters that a message can come to, among the others of its language. */
export function longestLength(message: Message, all: ReadonlyMap<string, Message>): number {
  const plainTexts = (keys: string): string[] =>
    [...all].flatMap(([key, it]) => (matches(keys, key) ? readingsOf(it, () => VALUE) : []));
  const fill = (name = ""): string => (NESTED[name] ? longest(plainTexts(NESTED[name])) : VALUE);
  return [...longest(readingsOf(message, fill))].length;
}

const longest = (texts: readonly string[]): string =>
  texts.reduce((most, text) => (text.length > most.length ? text : most), "");
