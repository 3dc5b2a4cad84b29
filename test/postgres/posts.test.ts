import { expect, onTestFinished, test } from "vitest";
import { storeFinish, storePosting } from "../../bench/rig/posting-servers.ts";
import { openStore } from "../../src/db/store.ts";
import { changeSettings } from "../../src/features/settings/server-settings.ts";
import { tempFolder } from "../support/folder.ts";
import { startCluster } from "../support/postgres.ts";
import { launchBot, realTimeDiscord } from "../support/program.ts";

const SERVERS = 40;
const MONDAY = Date.parse("2027-03-08T09:00Z");

test("two processes share one budget, and a kill in mid-post doubles and loses nothing", async () => {
  const cluster = await startCluster("-c fsync=off");
  onTestFinished(async () => void (await cluster.remove()));
  const { discord, env } = await realTimeDiscord({ clockOffsetMs: MONDAY - Date.now() });
  const servers = Array.from({ length: SERVERS }, (_, index) => {
    const guild = discord.addGuild(`Server ${index}`);
    guild.grantBot("ManageRoles");
    const [winner, second] = ["Winner", "Second"].map((name) => guild.addPlayer(name));
    return { guild, role: guild.roleList.add("Champion"), winner, second };
  });
  const store = await openStore({ dataDir: tempFolder(), databaseUrl: cluster.url });
  await store.transact(async (db) => {
    for (const { guild, role, winner, second } of servers) {
      await storeFinish(db, guild.id, { player: winner.id, day: "2027-03-07", tries: 7, stars: 3 });
      await storeFinish(db, guild.id, { player: second.id, day: "2027-03-07", tries: 9 });
      await storePosting(db, guild, 0);
      await changeSettings(db, guild.id, { role: role.id });
    }
  });
  await store.close();

  // The first post of one process takes effect, and that process is killed before it hears so.
  const start = (SHARD_IDS: string) =>
    launchBot({
      cwd: tempFolder(),
      env: { ...env, DATABASE_URL: cluster.url, SHARD_COUNT: "2", SHARD_IDS },
    });
  const isPost = ({ route }) => route === "/channels/:channel/messages";
  discord.faults.once({ kind: "hang", when: "after" }, isPost);
  const doomed = await start("0");
  await discord.until(() => discord.requests.some(isPost), 60_000);
  await doomed.kill();
  await Promise.all([start("0"), start("1")]);

  const isDone = ({ guild, role }) =>
    guild.general.messages.length >= 2 && guild.roleList.holders(role).length > 0;
  await discord.until(() => servers.every(isDone), 120_000);
  for (const { guild, role, winner } of servers) {
    expect(guild.general.messages.map(({ text }) => text)).toEqual([
      expect.stringMatching(/8 Mar 2027[\s\S]*came first with 3 stars/),
      expect.stringMatching(/Champion of the week[\s\S]*3 stars · wins the role/),
    ]);
    expect(guild.roleList.holders(role)).toEqual([winner.account]);
  }
  expect(discord.requests.filter(isPost).length).toBeGreaterThan(2 * SERVERS);
  expect(discord.violations).toEqual([]);
}, 240_000);
