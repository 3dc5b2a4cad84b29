import { join } from "node:path";
import fc from "fast-check";
import { expect, test } from "vitest";
import { addDays, dayIn, findMonday, timeIn } from "../../src/lib/calendar.ts";
import { HOUR } from "../../src/lib/clock.ts";
import { league, postsIn, setZone, startServer } from "../e2e/servers/server.ts";
import { backUpWorld, restoreWorld } from "../support/restore.ts";
import { deleteData, tablesHolding } from "../support/traces.ts";

const NAMES = ["Ada", "Bea", "Cyd"];
const ZONES = ["Asia/Tokyo", "America/Los_Angeles", "Europe/London"];
const POST_HOUR = 9;

const step = (weight: number, ...types: string[]) => ({
  weight,
  arbitrary: fc.record({ type: fc.constantFrom(...types), who: fc.nat(2), size: fc.nat(2) }),
});
const action = fc.oneof(
  step(4, "win"),
  step(4, "wait"),
  step(5, "block", "unblock", "delete", "zone", "backup", "restore"),
);

/** What a backup holds. Blocks, deletions and used attempts outlast a restore, so they are not here. */
interface Stored {
  zone: string;
  finishes: { name: string; day: string; stars: number }[];
  weeks: Map<string, "open" | "closed">;
}

async function startWeek() {
  const server = await startServer("2027-03-06T12:00Z");
  const { world, meg, news, ann } = server;
  await server.set(["#news"]);
  await server.set(["@Champion"]);
  const players = NAMES.map((name) => world.addPlayer(name));
  const [blocked, attempts, absent] = [new Set(), new Set(), new Set(NAMES)];
  let stored: Stored = { zone: "UTC", finishes: [], weeks: new Map() };
  let backup: { file: string; stored: Stored } | undefined;
  let backups = 0;
  const today = () => dayIn(stored.zone, world.clock.now());

  /** Each player has one game a day here, and no week reaches six days, so every star counts. */
  const totals = (monday: string) =>
    NAMES.filter((name) => !blocked.has(name))
      .map((name) => ({
        name,
        stars: stored.finishes
          .filter((it) => it.name === name && findMonday(it.day) === monday)
          .reduce((sum, { stars }) => sum + stars, 0),
      }))
      .filter(({ stars }) => stars > 0);

  async function act({ type, who, size }) {
    const [player, name, day] = [players[who], NAMES[who], today()];
    if (type === "win" && !attempts.has(name + day)) {
      await server.win(player, size);
      attempts.add(name + day);
      absent.delete(name);
      if (stored.weeks.get(findMonday(day)) === "closed") return;
      stored.finishes.push({ name, day, stars: 3 - size });
      stored.weeks.set(findMonday(day), "open");
    } else if (type === "wait") {
      await server.skipTo(new Date(world.clock.now() + [7, 16, 25][size] * HOUR).toISOString());
    } else if (type === "block" || type === "unblock") {
      await meg.command(`scores ${type}`, { member: player });
      blocked[type === "block" ? "add" : "delete"](name);
      absent.delete(name);
    } else if (type === "delete") {
      await deleteData(player);
      absent.add(name);
      for (const it of [stored, backup?.stored ?? stored])
        it.finishes = it.finishes.filter((finish) => finish.name !== name);
    } else if (type === "zone") {
      await setZone(meg, ZONES[size]);
      stored.zone = ZONES[size];
    } else if (type === "backup") {
      backup = { file: join(world.dataDir, `${backups++}.db`), stored: structuredClone(stored) };
      await backUpWorld(world, backup.file);
    } else if (type === "restore" && backup) {
      await restoreWorld(world, backup.file);
      stored = structuredClone(backup.stored);
    }
  }

  async function check() {
    await world.pass(15_000);
    for (const monday of stored.weeks.keys()) {
      const endsAt = timeIn(stored.zone, addDays(monday, 7), POST_HOUR);
      if (endsAt <= world.clock.now()) stored.weeks.set(monday, "closed");
    }
    const table = (await league(ann)).replace(/[\\*\u2066-\u2069]/g, "");
    const shown = [...table.matchAll(/(Ada|Bea|Cyd) · (\d+) star/g)];
    expect(shown.map(([, name, stars]) => `${name} ${stars}`).sort()).toEqual(
      totals(findMonday(today())).map(({ name, stars }) => `${name} ${stars}`),
    );

    const closed = [...stored.weeks].filter(([, state]) => state === "closed").map(([it]) => it);
    const last =
      closed
        .sort()
        .map(totals)
        .findLast((week) => week.length > 0) ?? [];
    const most = Math.max(...last.map(({ stars }) => stars));
    expect(server.holders()).toEqual(last.filter((it) => it.stars === most).map((it) => it.name));

    const headings = postsIn(news).map(({ text }) => /^.*?\d+ Mar 2027/s.exec(text)[0]);
    expect(headings).toEqual([...new Set(headings)]);
    for (const name of absent)
      expect(await tablesHolding(world, players[NAMES.indexOf(name)].id)).toEqual([]);
  }
  return { act, check };
}

/** Such as "win 0 2": the action, then the player, then the size. */
const steps = (...lines: string[]) =>
  lines
    .map((line) => line.split(" "))
    .map(([type, who = 0, size = 0]) => ({ type, who: Number(who), size: Number(size) }));

test("a server's league, champion and posts hold through blocks, deletions, zones and restores", async () => {
  await fc.assert(
    fc.asyncProperty(fc.array(action, { minLength: 8, maxLength: 12 }), async (actions) => {
      const week = await startWeek();
      for (const next of [...steps("win 0 1", "backup"), ...actions]) {
        await week.act(next);
        await week.check();
      }
    }),
    {
      seed: 25,
      numRuns: Number(process.env.MODEL_RUNS ?? 6),
      endOnFailure: true,
      examples: [
        // The role must leave a champion whose stars the backup lacks.
        [steps("win 1 0", "wait 0 2", "wait 0 2", "restore")],
        [steps("win 1 0", "backup", "delete 1", "block 0", "restore", "restore", "unblock 0")],
      ],
    },
  );
});
