import { setTimeout as delay } from "node:timers/promises";
import type { Message, Player } from "../../playground/discord/index.ts";
import { readBeforePressing } from "../../playground/simulated/patience.ts";
import { openDatabase } from "../../src/db/sqlite-driver.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import type { Plan } from "../plan.ts";
import type { Cast } from "./large-server.ts";

const AT_ONCE = 6;
const PATIENCE = 10 * MINUTE;
const POLL_MS = 100;

/** The large server's bot, and the ways to set it to work. */
export interface Site extends Cast {
  plan: Plan["wait"];
  /** The only member of a small server. */
  loner: Player;
  metricsPort: number;
  file: string;
  /** Restarts the bot, so that its jobs next run a few seconds after it has warmed up. */
  restart(whileDown?: () => void): Promise<void>;
}

/** Makes ready, unwatched, and returns the work to watch. */
type Item = (site: Site) => Promise<() => Promise<unknown>>;

const showsFile = (message: Message) => message.shows(({ files }) => files.length > 0, PATIENCE);

async function stats(player: Player) {
  const { message } = await player.command("stats");
  const { message: page } = await player.select(message, "memory");
  // One player may have only a few pictures waiting.
  return page.shows(({ files, text }) => files.length > 0 || text.includes("too busy"), PATIENCE);
}

async function press(player: Player, command: string, ...buttons: string[]): Promise<Message> {
  let { message } = await player.command(command);
  for (const button of buttons) {
    await readBeforePressing(message, button);
    ({ message } = await player.click(message, button));
  }
  return message;
}

async function dailyTable(player: Player): Promise<void> {
  const { message } = await player.command("leaderboard", { game: "simon" });
  await player.select(message, "simon/lights/daily:today");
  await message.shows(/Daily Simon/);
}

/** The file is refused or imported, as the bot sees fit. */
const importing =
  (contents: () => string): Item =>
  async ({ heavy }) => {
    const file = { name: "scores.csv", data: contents() };
    return async () => {
      const { message } = await heavy.command("scores import", { file });
      await message.shows(({ components }) => components.length > 0, PATIENCE);
      if (!message.button("Import")) return;
      await readBeforePressing(message, "Import");
      await heavy.click(message, "Import");
      await message.shows(/Imported/, PATIENCE);
    };
  };

const playerLines = (count: number): string =>
  Array.from({ length: count }, (_, n) => `G${n},7`).join("\n");

/** Only the database can make time pass for the jobs, or say that one has finished. */
function query(file: string, statement: string, ...values: unknown[]): unknown {
  const database = openDatabase(file);
  try {
    const prepared = database.prepare(statement);
    return prepared.reader ? prepared.get(values) : prepared.run(values);
  } finally {
    database.close();
  }
}

async function untilNone(file: string, statement: string, ...values: unknown[]): Promise<void> {
  const giveUpAt = performance.now() + PATIENCE;
  while (query(file, statement, ...values)) {
    if (performance.now() > giveUpAt) throw new Error(`The job left rows for: ${statement}`);
    await delay(POLL_MS);
  }
}

/** Everything that has once held up other players. Those that delete come last. */
export const HEAVY_WORK: Record<string, Item> = {
  nothing: async () => () => delay(3 * SECOND),
  "one /stats":
    async ({ heavy }) =>
    () =>
      stats(heavy),
  "six /stats at once":
    async ({ heavy }) =>
    () =>
      Promise.all(Array.from({ length: AT_ONCE }, () => stats(heavy))),
  "daily tables":
    async ({ caller, loner }) =>
    () =>
      Promise.all([caller, loner].map(dailyTable)),
  "Save scores":
    async ({ heavy }) =>
    async () =>
      showsFile(await press(heavy, "concentration", "Save scores")),
  "a /metrics scrape":
    async ({ metricsPort }) =>
    async () =>
      (await fetch(`http://127.0.0.1:${metricsPort}/metrics`)).text(),
  "importing 65,000 blank lines": importing(() => `${"\n".repeat(65_000)}Gus,7`),
  "importing 8,000 rows under 16,000 headings": importing(
    () => `Name,Best${",x".repeat(16_000)}\n${playerLines(8000)}`,
  ),
  "importing 8,000 players": importing(() => `Name,Best\n${playerLines(8000)}`),
  "the heavy player's export":
    async ({ heavy }) =>
    async () =>
      showsFile(await press(heavy, "privacy", "Export my data")),
  "the heavy player's deletion":
    async ({ heavy }) =>
    async () =>
      (await press(heavy, "privacy", "Delete my data", "Yes, delete")).shows(/deleted/, PATIENCE),

  /** They end only as fast as Discord takes the edits of their boards. */
  async "the start of idle games falling due together"({ plan, file, restart }) {
    await restart();
    const some = "select id from sessions order by idle_check_at limit ?";
    const age = `update sessions set touched_at = 1, idle_check_at = 1 where id in (${some})`;
    query(file, age, plan.idleGames);
    const due = "select count(*) from sessions where idle_check_at = 1";
    return async () => {
      await delay(plan.idleSeconds * SECOND);
      if (!query(file, `select 1 where (${due}) < ?`, plan.idleGames))
        throw new Error("No idle game was ended.");
    };
  },

  "the start of /scores reset":
    async ({ heavy, plan }) =>
    async () => {
      await press(heavy, "scores reset", "Yes, reset");
      await delay(plan.resetSeconds * SECOND);
    },

  /** It takes the same steps as a reset, and is watched to its end. */
  async "the large server's data expiring"({ server, file, restart }) {
    await restart(() => {
      query(file, "delete from erasures");
      server.removeBot();
    });
    query(file, "update servers set removed_at = 1 where id = ?", server.id);
    return async () => {
      await untilNone(file, "select id from servers where id = ?", server.id);
      await untilNone(file, "select kind from erasures");
      // The write-ahead log is emptied last.
      await delay(SECOND);
    };
  },
};
