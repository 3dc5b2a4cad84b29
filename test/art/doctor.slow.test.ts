import { expect, test } from "vitest";
import { MAX_EMOJIS } from "../../playground/discord/content/emojis.ts";
import { preloadArt } from "../support/art.ts";
import { tempFolder } from "../support/folder.ts";
import { realTimeDiscord, tiletone } from "../support/program.ts";

test("the doctor tells complete art from missing art, and from art that has no room", async () => {
  const { discord, env } = await realTimeDiscord();
  const report = async () => {
    const { stdout } = await tiletone(["doctor"], {
      cwd: tempFolder(),
      env: { ...env, ART: "on" },
    });
    return /^\w+ +Art: .*/m.exec(stdout)?.[0];
  };
  await preloadArt(discord);
  const total = discord.emojis.all.length;
  expect(await report()).toBe(`ok    Art: all ${total} pieces are uploaded.`);

  discord.emojis.delete(discord.emojis.all[0].id);
  expect(await report()).toMatch(
    new RegExp(
      `^warn  Art: ${total - 1} of ${total} pieces are uploaded \\(to come: icons.*uploads the rest`,
    ),
  );

  for (let count = total; count <= MAX_EMOJIS; count++) discord.emojis.add(`other${count}`);
  expect(await report()).toContain("no room: delete 1 of its emoji");
  expect(discord.requests.filter(({ method }) => method !== "GET")).toEqual([]);
});
