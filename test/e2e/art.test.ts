import { expect, test } from "vitest";
import { invalidField } from "../../playground/discord/base/errors.ts";
import type { ApiRequest, Frame } from "../../playground/discord/index.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { startWorld, type World } from "./world.ts";

const OUR_EMOJI = /<:t\w{4}:\d+>|"name":"t\w{4}"/;
const showsArt = ({ components }: Pick<Frame, "components">) =>
  OUR_EMOJI.test(JSON.stringify(components));

function refuseEmojiOnce({ discord }: World, matches: (request: ApiRequest) => boolean) {
  const error = invalidField(
    ["components", 0, "emoji", "id"],
    "BUTTON_COMPONENT_INVALID_EMOJI",
    "Invalid emoji",
  );
  discord.faults.once({ kind: "refusal", error }, matches);
}

test("a click whose emoji is refused succeeds in Unicode, and the next has its art again", async () => {
  const world = await startWorld({ art: true });
  const { message: board } = await world.ann.command("memory");
  expect(showsArt(board.frame)).toBe(true);

  refuseEmojiOnce(world, ({ route }) => route.endsWith("/callback"));
  expect(await world.ann.click(board, board.buttons[0].customId)).toMatchObject({ answered: true });
  expect(showsArt(board.frame)).toBe(false);
  expect(board.buttons[0].emoji).toMatch(/^\p{Emoji}$/u);
  expect(board.buttons[15]).toMatchObject({ label: "16", emoji: "" });

  world.discord.clearLogs();
  await world.ann.click(board, "16");
  expect(showsArt(board.frame)).toBe(true);
  expect(world.discord.requests).toHaveLength(1);
});

test("a light of Simon whose emoji is refused is still shown", async () => {
  const world = await startWorld({ art: true });
  const { message: board } = await world.ann.command("simon");
  refuseEmojiOnce(world, ({ method }) => method === "PATCH");
  await world.ann.click(board, "Start New Game");
  await world.passUntil(board, "Your turn");
  const inUnicode = board.frames.filter((frame) => !showsArt(frame));
  expect(inUnicode.map((frame) => frame.button("💡") !== undefined)).toEqual([true]);
});

test("a deleted emoji costs no click, and is replaced within a minute", async () => {
  const world = await startWorld({ art: true });
  const { message: board } = await world.ann.command("memory");
  const { emojis } = world.discord;
  emojis.delete(emojis.named(board.buttons[15].emoji).id);

  await world.ann.click(board, board.buttons[0].customId);
  expect(board.text).toContain("Turn another");
  expect(showsArt(board.frame)).toBe(false);
  expect(world.takeViolations()).toEqual(["bad-request"]);

  await world.pass(MINUTE);
  await world.ann.click(board, "16");
  expect(showsArt(board.frame)).toBe(true);
});

test("a body that is refused for another reason is not sent again in Unicode", async () => {
  const world = await startWorld({ art: true });
  const error = invalidField(["components"], "BASE_TYPE_MAX_LENGTH", "Too long");
  world.discord.faults.once({ kind: "refusal", error }, ({ route }) => route.endsWith("/callback"));
  const { message } = await world.ann.command("memory");
  expect(message.buttons).toEqual([]);
});

test("a restart uploads nothing, and with ART off the bot asks nothing about emoji", async () => {
  const world = await startWorld({ art: true });
  await world.restart();
  const aboutEmoji = () =>
    world.discord.requests
      .filter(({ route }) => route.includes("emojis"))
      .map(({ method }) => method);
  expect(aboutEmoji()).toEqual(["GET", "GET"]);

  await world.restart(0, { ART: "off" });
  const { message: board } = await world.ann.command("memory");
  expect(showsArt(board.frame)).toBe(false);
  expect(aboutEmoji()).toHaveLength(2);
});
