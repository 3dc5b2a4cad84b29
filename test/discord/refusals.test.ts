import { expect, onTestFinished, test } from "vitest";
import { type ApiRequest, invalidField, refusal } from "../../playground/discord/index.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { PLAYS, playToEnd } from "../e2e/plays.ts";
import { startWorld, World } from "../e2e/world.ts";
import { tempFolder } from "../support/folder.ts";

const isCallback = ({ route }: ApiRequest) => route.endsWith("/callback");
const isEdit = ({ method }: ApiRequest) => method === "PATCH";
const playOf = (game: string) => PLAYS.filter((play) => play.game === game)[0];
const warnings = ({ logs }: World) =>
  logs.map((line) => JSON.parse(line)).filter(({ level }) => level === 40);

test.each(PLAYS)(
  "$game: a refused body is logged by route and field, and play goes on",
  async (play) => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const name = await play.move(world, board);
    const error = invalidField(
      ["data", "components", 0, "content"],
      "BASE_TYPE_BAD_LENGTH",
      "Long",
    );
    world.discord.faults.once({ kind: "refusal", error }, isCallback);
    const { message, interaction } = await world.ann.click(board, name);

    expect([message.private, message.text]).toEqual([
      true,
      expect.stringMatching("would not show"),
    ]);
    expect(warnings(world)).toMatchObject([
      {
        route: "POST /interactions/:id/:token/callback",
        code: 50035,
        reason: "Invalid Form Body: data.components[0].content[BASE_TYPE_BAD_LENGTH]: Long",
      },
    ]);
    expect(world.logs.join()).not.toContain(interaction.token);
    await world.pass(10 * MINUTE);
    expect((await world.ann.click(board, name)).kind).toBe("updated");
    expect(await world.results()).toEqual([]);
  },
);

test.each([
  ["concentration", "Save scores"],
  ["privacy", "Export my data"],
])("without Attach Files, /%s → %s gives a line that names the permission", async (name, label) => {
  const world = await startWorld();
  await playToEnd(playOf("concentration"), world, world.ann);
  world.guild.general.denyBot("AttachFiles");
  const menu = (await world.ann.command(name)).message;
  const { kind, message } = await world.ann.click(menu, label);
  expect([kind, message.text]).toEqual(["deferred", expect.stringMatching("Attach Files")]);
  expect(warnings(world)).toMatchObject([{ route: expect.stringMatching("PATCH"), code: 50013 }]);
  expect(world.takeViolations()).toEqual(["forbidden"]);
});

test("when AutoMod blocks an edit, the board keeps its buttons and the player is told", async () => {
  const world = await startWorld();
  const { ann, discord } = world;
  const board = (await ann.command("simon")).message;
  discord.faults.once({ kind: "refusal", error: refusal("autoMod") }, isEdit);
  await ann.click(board, "Start New Game");
  await world.pass(MINUTE);

  const told = ann.messages.filter(({ text }) => text.includes("AutoMod"));
  expect(told.map((message) => message.private)).toEqual([true]);
  expect(warnings(world)).toMatchObject([
    { route: "PATCH /webhooks/:id/:token/messages/@original", code: 200000 },
  ]);
  await ann.click(board, "Green");
  await world.passUntil(board, "Your turn");
  expect(await world.results()).toEqual([]);
});

test("a fallback that is refused too is not followed by another", async () => {
  const world = await startWorld();
  world.discord.clearLogs();
  world.discord.faults.rest = () => ({ kind: "refusal", error: refusal("autoMod") });
  void world.ann.command("help");
  await expect.poll(() => world.discord.requests.length).toBe(2);
  await world.pass(MINUTE);
  expect(world.discord.requests).toHaveLength(2);
  expect(world.takeViolations()).toEqual(["unanswered"]);
});

test("a second copy with the same token and its own database is noticed", async () => {
  const world = await startWorld();
  const twin = new World(world.discord, world.clock, tempFolder(), { env: { ART: "off" } });
  onTestFinished(() => twin.stop());
  await twin.start();
  await world.ann.command("help");
  const lines = () => [...world.logs, ...twin.logs].filter((it) => it.includes("another copy"));
  await expect.poll(lines).toEqual([expect.stringMatching("40060.*same DISCORD_TOKEN")]);
  expect(world.takeViolations()).toEqual(["second-acknowledgement"]);
});

test("the 40060 of the bot's own retry is no sign of a second copy", async () => {
  const world = await startWorld();
  world.discord.faults.once({ kind: "reset", when: "after" }, isCallback);
  await world.ann.command("help");
  expect([warnings(world), world.takeViolations()]).toEqual([[], ["second-acknowledgement"]]);
});

test.each([
  ["a channel", "SendMessages"],
  ["a thread", "SendMessagesInThreads"],
] as const)(
  "a user-installed challenge is refused in %s that is closed to the member",
  async (place, needed) => {
    const world = await startWorld();
    const away = world.discord.addGuild("Away", { hasBot: false });
    const channel = place === "a thread" ? away.addThread("Games") : away.general;
    const [ann, opponent] = [world.ann.in(channel), world.ben.in(channel)];
    away.general.deny(ann.account, needed);
    const { message } = await ann.command("memory", { opponent });
    expect(message.text).toContain("you cannot send messages in this channel");
    expect(await world.sessions()).toEqual([]);
    expect((await opponent.command("memory", { opponent: ann })).message.private).toBe(false);
  },
);
