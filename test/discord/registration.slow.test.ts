import { PermissionsBitField } from "discord.js";
import { expect, test } from "vitest";
import { type ApiRequest, refusal } from "../../playground/discord/index.ts";
import { writeMeta } from "../../src/db/meta.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { PLAYS, playToEnd } from "../e2e/plays.ts";
import { startWorld, type World } from "../e2e/world.ts";
import { tempFolder } from "../support/folder.ts";
import { realTimeDiscord, tiletone } from "../support/program.ts";

const isPut = ({ method }: ApiRequest) => method === "PUT";
const TOO_MANY = { kind: "refusal", error: refusal("tooManyCreations") } as const;
const linkWith = (scopes: string[], permissions = "0") => ({
  0: { oauth2_install_params: { scopes, permissions } },
});

/** As after an upgrade that changed a command. */
async function restartWithNewCommands(world: World) {
  await writeMeta(world.db, "commands", "an earlier release");
  await world.restart();
}

test("an Entry Point command is kept, and is no reason to register again", async () => {
  const world = await startWorld();
  const { discord } = world;
  discord.enableActivities();
  const { version: _, ...launch } = discord.commands[discord.commands.length - 1];
  discord.clearLogs();
  await world.restart();
  expect(discord.requests.filter(isPut)).toEqual([]);

  await restartWithNewCommands(world);
  expect(discord.requests.filter(isPut)).toMatchObject([{ status: 200 }]);
  expect(discord.commands.filter(({ type }) => type === 4)).toMatchObject([launch]);
});

test("with Guild Install off, the bot starts for user installs and says what is missing", async () => {
  const world = await startWorld();
  world.discord.setInstalls({ 1: {} });
  await world.restart();
  for (const command of world.discord.commands) expect(command.integration_types).toEqual([1]);
  expect(world.discord.commands.map(({ name }) => name)).not.toContain("scores");
  expect(world.logs.join()).toContain("Guild Install is off");
  expect(world.bot.inviteLink).toMatch(/scope=applications.commands&integration_type=1$/);
  expect((await world.ann.command("help")).kind).toBe("replied");
});

test("a failed registration is a warning while commands exist, and is tried at the next start", async () => {
  const world = await startWorld();
  world.discord.faults.once(TOO_MANY, isPut);
  await restartWithNewCommands(world);
  expect(world.logs.join()).toMatch(/30034: Max number.*commands were not updated/);
  expect((await world.ann.command("help")).kind).toBe("replied");
  world.discord.clearLogs();
  await world.restart();
  expect(world.discord.requests.filter(isPut)).toMatchObject([{ status: 200 }]);
});

test("with no commands, a failed registration stops the start and blames no network", async () => {
  const { discord, env } = await realTimeDiscord();
  discord.enableActivities();
  discord.faults.once(TOO_MANY, isPut);
  const { status, stderr } = await tiletone([], { cwd: tempFolder(), env });
  expect(stderr).toMatch(/^Discord refused PUT .*commands with code 30034: Max number/);
  expect([status, stderr.includes("network")]).toEqual([1, false]);
});

test("the invite link asks for the bot, and for every permission that it uses", async () => {
  const { searchParams } = new URL((await startWorld()).bot.inviteLink);
  expect(searchParams.get("scope")).toBe("bot applications.commands");
  expect(new PermissionsBitField(BigInt(searchParams.get("permissions") ?? 0)).toArray()).toEqual([
    "ViewChannel",
    "SendMessages",
    "AttachFiles",
    "Connect",
    "Speak",
    "ManageRoles",
    "SendMessagesInThreads",
  ]);
});

test.each([
  [linkWith(["applications.commands"]), "leaves out the scope `bot`.*no sound"],
  [
    linkWith(["applications.commands", "bot"], "3148800"),
    "not ask for Attach Files, Manage Roles, Send",
  ],
])("the doctor warns of the Portal's install link %j", async (installs, line) => {
  const { discord, env } = await realTimeDiscord();
  discord.setInstalls(installs);
  const { stdout } = await tiletone(["doctor"], { cwd: tempFolder(), env });
  expect(stdout).toMatch(new RegExp(`^warn +Install: .*${line}.*Installation page`, "m"));
});

test("a server that never had the bot keeps its scores, as the privacy policy says", async () => {
  const world = await startWorld();
  const away = world.discord.addGuild("Away", { hasBot: false });
  await playToEnd(PLAYS[1], world, world.ann.in(away.general));
  await world.restart(31 * DAY);
  await world.pass(2 * MINUTE);
  expect(await world.results()).toMatchObject([{ scope: away.id }]);
});
