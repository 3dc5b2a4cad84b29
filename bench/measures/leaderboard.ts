import { setTimeout as delay } from "node:timers/promises";
import type { Outcome, Player } from "../../playground/discord/index.ts";
import type { Row } from "../report/row.ts";
import { amount, atMost, check, figure } from "../report/row.ts";
import { withArenas } from "../rig/arena.ts";
import { TILETONE } from "../rig/contenders.ts";
import type { Cast } from "../rig/large-server.ts";
import { addLargeServer } from "../rig/large-server.ts";
import type { Measure } from "../run.ts";
import { median } from "../stats.ts";

const MOST_GROWTH = 1.5;
/** Before each interaction. With two bots called in turn, a player stays under 20 calls a second. */
const REST_MS = 30;
const OWN_RANK = /^\*\*(\d+)/m;

/** Opens whatever menu the command needs, and returns the action to time. */
type Preparation = (cast: Cast) => Promise<() => Promise<Outcome>>;

const table = (caller: Player, period: string): Promise<Outcome> =>
  caller.command("leaderboard", { game: "memory", period });

const COMMANDS: Record<string, Preparation> = {
  "/leaderboard period:all":
    async ({ caller }) =>
    () =>
      table(caller, "all"),
  "/leaderboard period:week":
    async ({ caller }) =>
    () =>
      table(caller, "week"),
  "This week's league":
    async ({ caller }) =>
    () =>
      caller.command("leaderboard", { league: "week" }),
  async "A daily table"({ caller }) {
    const { message } = await caller.command("leaderboard", { game: "simon" });
    return () => caller.select(message, "simon/lights/daily:today");
  },
  async "Concentration's Scores"({ heavy }) {
    const { message } = await heavy.command("concentration");
    return () => heavy.click(message, "Scores");
  },
  "/daily":
    async ({ heavy }) =>
    () =>
      heavy.command("daily"),
  "/stats of the heavy player":
    async ({ heavy }) =>
    () =>
      heavy.command("stats"),
};

async function time(cast: Cast, prepare: Preparation): Promise<{ ms: number; text: string }> {
  await delay(REST_MS);
  const act = await prepare(cast);
  await delay(REST_MS);
  const start = performance.now();
  const { message } = await act();
  const ms = performance.now() - start;
  return { ms, text: message.text };
}

/** Calls the two bots in turn, so that whatever else the machine does falls on them alike. */
async function timeBoth(casts: [Cast, Cast], prepare: Preparation, calls: number) {
  const turns = [];
  while (turns.length < calls)
    turns.push([await time(casts[0], prepare), await time(casts[1], prepare)] as const);
  return {
    few: median(turns.map(([{ ms }]) => ms)),
    many: median(turns.map(([, { ms }]) => ms)),
    ranks: turns[0]?.flatMap(({ text }) => OWN_RANK.exec(text)?.[1] ?? []) ?? [],
  };
}

/** How a command's own time grows with the history. */
export const leaderboard: Measure = (run) =>
  withArenas(run.scratch, async (open) => {
    const {
      history,
      leaderboard: { warmUpCalls, calls },
    } = run.plan;
    // 100 ms of network on both sides would hide any growth of the bot's own time.
    const [small, large] = [await open({ latency: 0 }), await open({ latency: 0 })];
    const casts: [Cast, Cast] = [
      await addLargeServer(run, small, history.few),
      await addLargeServer(run, large, history.many),
    ];
    await Promise.all([small.launch(TILETONE), large.launch(TILETONE)]);

    await timeBoth(
      casts,
      async ({ caller }) =>
        () =>
          table(caller, "all"),
      warmUpCalls,
    );
    const rows: Row[] = [];
    for (const [title, prepare] of Object.entries(COMMANDS)) {
      run.progress(title);
      const { few, many, ranks } = await timeBoth(casts, prepare, calls);
      rows.push({
        title,
        unit: "ms",
        figures: [
          figure(`${amount(history.few)} results`, few),
          figure(`${amount(history.many)} results`, many),
        ],
        checks: [check("growth", many / few, "×", atMost(MOST_GROWTH))],
        notes: ranks.length === 2 ? [`In ${title} the caller ranks ${ranks.join(" and ")}.`] : [],
      });
    }
    return rows;
  });
