import { expect, onTestFinished, test, vi } from "vitest";
import { MINUTE } from "../../src/lib/clock.ts";
import { attachedFile } from "../../src/ui/blocks.ts";
import { isEdit } from "../e2e/plays.ts";
import { startWorld } from "../e2e/world.ts";

test("an upload that takes two minutes is sent once, and arrives", async () => {
  const world = await startWorld();
  const { discord, services } = world;
  const { message, interaction } = await world.ann.command("help");
  const token = {
    applicationId: discord.bot.id,
    secret: interaction.token,
    receivedAt: world.clock.now(),
  };
  await services.publicAnswers.remember(token);
  let [uploads, release] = [0, () => {}];
  const until = new Promise<void>((resolve) => {
    release = resolve;
  });
  const arrived = new Promise<void>((resolve) => {
    discord.faults.rest = (request) => {
      if (isEdit(request)) uploads++;
      resolve();
      return { kind: "hold", until };
    };
  });

  vi.useFakeTimers({ toFake: ["setTimeout", "clearTimeout"] });
  onTestFinished(() => void vi.useRealTimers());
  const address = { guildId: null, channelId: "", messageId: message.id, private: true };
  const files = [{ name: "data.json", data: Buffer.from("{}") }];
  const edit = services.publicAnswers.edit(address, { blocks: [attachedFile("data.json")], files });
  await arrived;
  await vi.advanceTimersByTimeAsync(2 * MINUTE);
  vi.useRealTimers();
  release();
  expect([await edit, uploads, message.files.length]).toEqual(["accepted", 1, 1]);
});
