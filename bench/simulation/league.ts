import { planFromLevels } from "../../src/features/daily/setups.ts";
import {
  DAYS_COUNTED,
  type Finish,
  findMedal,
  GAMES_A_DAY,
  MEDAL_STARS,
  scoreWeek,
  toWeekSort,
} from "../../src/features/league/rules.ts";
import { concentration } from "../../src/games/concentration/index.ts";
import type { Game } from "../../src/games/game.ts";
import { MAX_STARS } from "../../src/games/level.ts";
import { match3 } from "../../src/games/match3/index.ts";
import { memory } from "../../src/games/memory/index.ts";
import { simon } from "../../src/games/simon/index.ts";
import { addDays, DAYS_A_WEEK } from "../../src/lib/calendar.ts";
import { mean } from "../../src/lib/collections.ts";
import { seeded } from "../seeded.ts";
import { playClearLevel } from "./clear.ts";
import { playPairs } from "./pairs.ts";
import type { SimulatedPlayer, Strength } from "./player.ts";
import { playSimonLevel } from "./simon.ts";

// Prints the figures behind docs/daily.md: npx tsx bench/simulation/league.ts

const FIRST_MONDAY = "2027-03-01";
/** Enough for every entry of levels.json to come round equally often. */
const WEEKS = 24;
/** How often each strength plays each date's deal. A server's players draw from these games. */
const GAMES_A_DEAL = 12;
/** How many players live through each week, in as many servers as they fill. */
const PLAYERS_A_WEEK = 3000;
const MOST_SERVERS = 100;
const SERVER_SIZES = [3, 15, 300];
const STRENGTHS = ["weak", "middling", "strong"] as const;
const WEEKDAYS = ["Mon", "Tue", "Wed", "Thu", "Fri", "Sat", "Sun"];
const PODIUM = 3;
const PERCENT = 100;

/** A notepad makes memory perfect, but solves no board of Clear. */
const GAMES: readonly { game: Game; play: SimulatedPlayer; withNotepad: Strength }[] = [
  { game: simon, play: playSimonLevel, withNotepad: "perfect" },
  { game: memory, play: playPairs, withNotepad: "perfect" },
  { game: concentration, play: playPairs, withNotepad: "perfect" },
  { game: match3, play: playClearLevel, withNotepad: "middling" },
];

type Kind = (typeof STRENGTHS)[number] | "notepad";
/** The games that were played on one date's deal of one game. */
type Deal = Record<Kind, { stars: number; taps: number }[]>;
/** For each weekday, the deal of each game. */
type Week = Deal[][];

interface Player {
  /** From 0, which is weak, to 200, which is strong. In between, each game takes one of two strengths. */
  skill: number;
  days: number;
  /** How often they play all four games, and not three. */
  allGamesPercent: number;
  hasNotepad?: boolean;
}

/** The ranges from which each of a server's players draws how much they play. */
interface Habit {
  name: string;
  days: [number, number];
  allGamesPercent: [number, number];
}

const HABITS: readonly Habit[] = [
  { name: "3 games on 5 days", days: [DAYS_COUNTED, DAYS_COUNTED], allGamesPercent: [0, 0] },
  {
    name: "4 games on 7 days",
    days: [DAYS_A_WEEK, DAYS_A_WEEK],
    allGamesPercent: [PERCENT, PERCENT],
  },
  {
    name: "3 or 4 games on 5 to 7 days",
    days: [DAYS_COUNTED, DAYS_A_WEEK],
    allGamesPercent: [0, PERCENT],
  },
  { name: "3 or 4 games on 1 to 7 days", days: [1, DAYS_A_WEEK], allGamesPercent: [0, PERCENT] },
];

const luck = seeded("league");

function playWeek(monday: string): Week {
  return WEEKDAYS.map((_, weekday) => {
    const day = addDays(monday, weekday);
    return GAMES.map(({ game, play, withNotepad }) => {
      const { level } = planFromLevels(game, day);
      if (!level) throw new Error(`${game.id} has no level on ${day}`);
      const deal = seeded(`${game.id} ${day}`).state();
      const playAs = (strength: Strength): Deal[Kind] =>
        Array.from({ length: strength === "perfect" ? 1 : GAMES_A_DEAL }, (_, index) => {
          const seeds = { deal, luck: seeded(`${game.id} ${day} ${strength} ${index}`).state() };
          const { result, taps } = play(level, strength, seeds);
          return { stars: result.stars ?? 0, taps };
        });
      const [weak, middling, strong] = [playAs("weak"), playAs("middling"), playAs("strong")];
      const notepad = withNotepad === "middling" ? middling : playAs(withNotepad);
      return { weak, middling, strong, notepad };
    });
  });
}

function pickKind({ skill, hasNotepad }: Player): Kind {
  if (hasNotepad) return "notepad";
  const isOnForm = luck.between(1, PERCENT) <= skill % PERCENT;
  return STRENGTHS[Math.floor(skill / PERCENT) + Number(isOnForm)] ?? "strong";
}

function scorePlayer(week: Week, player: Player): { stars: number; sort: number } {
  const days = luck.shuffled([...week.entries()]).slice(0, player.days);
  const finishes = days.flatMap(([weekday, deals]): Finish[] => {
    const playsAll = luck.between(1, PERCENT) <= player.allGamesPercent;
    const played = playsAll ? deals : luck.shuffled(deals).slice(0, GAMES_A_DAY);
    const day = String(weekday);
    return played.map((deal) => ({ day, stars: luck.pick(deal[pickKind(player)]).stars }));
  });
  const score = scoreWeek(finishes);
  return { stars: score.stars, sort: toWeekSort(score) };
}

/** Skill is the sum of two draws, so most players are middling. The strongest comes first. */
function drawServer(size: number, habit: Habit): Player[] {
  return Array.from({ length: size }, () => ({
    skill: luck.between(0, PERCENT) + luck.between(0, PERCENT),
    days: luck.between(...habit.days),
    allGamesPercent: luck.between(...habit.allGamesPercent),
  })).sort((a, b) => b.skill - a.skill);
}

function playServer(week: Week, size: number, habit: Habit) {
  const scores = drawServer(size, habit).map((player) => scorePlayer(week, player));
  const rank = (sort = 0): number => scores.filter((other) => other.sort < sort).length + 1;
  const cheat = { skill: 0, days: DAYS_A_WEEK, allGamesPercent: PERCENT, hasNotepad: true };
  return {
    hasSoleChampion: scores.filter(({ sort }) => rank(sort) === 1).length === 1,
    isStrongestOnPodium: rank(scores[0]?.sort) <= PODIUM,
    isCheatChampion: rank(scorePlayer(week, cheat).sort) === 1,
  };
}

const share = (flags: readonly boolean[]): string =>
  `${Math.round(PERCENT * mean(flags.map(Number)))}%`;

function printTable(heading: readonly string[], lines: readonly (string | number)[][]): void {
  const all = [heading, heading.map(() => "---"), ...lines];
  console.log(`${all.map((cells) => `| ${cells.join(" | ")} |`).join("\n")}\n`);
}

const weeks = Array.from({ length: WEEKS }, (_, index) =>
  playWeek(addDays(FIRST_MONDAY, index * DAYS_A_WEEK)),
);
const repeatWeeks = <T>(times: number, play: (week: Week) => T): T[] =>
  weeks.flatMap((week) => Array.from({ length: times }, () => play(week)));

const byWeekday = WEEKDAYS.map((_, weekday) =>
  weeks.flatMap((week) => week[weekday] ?? []).flatMap(({ middling }) => middling),
);
printTable(
  ["A middling player", ...WEEKDAYS],
  [
    [
      "Games with three stars",
      ...byWeekday.map((it) => share(it.map(({ stars }) => stars === MAX_STARS))),
    ],
    ["Stars a game", ...byWeekday.map((it) => mean(it.map(({ stars }) => stars)).toFixed(1))],
    [
      "Taps for three games",
      ...byWeekday.map((it) => Math.round(GAMES_A_DAY * mean(it.map(({ taps }) => taps)))),
    ],
  ],
);

printTable(
  ["Three games on five days", "Stars", "No medal", "Bronze", "Silver", "Gold"],
  STRENGTHS.map((strength, index) => {
    const player = { skill: index * PERCENT, days: DAYS_COUNTED, allGamesPercent: 0 };
    const stars = repeatWeeks(MOST_SERVERS, (week) => scorePlayer(week, player).stars);
    const medals = [undefined, ...Object.keys(MEDAL_STARS).toReversed()];
    const shares = medals.map((medal) => share(stars.map((it) => findMedal(it) === medal)));
    return [`A ${strength} player`, Math.round(mean(stars)), ...shares];
  }),
);

printTable(
  ["Players", "Each plays", "Sole champion", "Strongest in the top three", "A notepad wins"],
  SERVER_SIZES.flatMap((size) =>
    HABITS.map((habit) => {
      const servers = repeatWeeks(Math.min(MOST_SERVERS, PLAYERS_A_WEEK / size), (week) =>
        playServer(week, size, habit),
      );
      return [
        size,
        habit.name,
        share(servers.map((it) => it.hasSoleChampion)),
        share(servers.map((it) => it.isStrongestOnPodium)),
        share(servers.map((it) => it.isCheatChampion)),
      ];
    }),
  ),
);
