import { describe, expect, test } from "vitest";
import { RELEASES } from "./fixtures.ts";
import { number, reopenScenes } from "./reopen.ts";

describe.each(RELEASES.filter((it) => it !== "0.1.0"))(
  "the later screens of release %s",
  (release) => {
    test("/play, /help, /setup and the daily post keep their settings and lead on", async () => {
      const { world, old } = await reopenScenes(release);
      const memory = old.play.frame.buttons.find(({ customId }) => customId.startsWith("memory:"));
      expect(await old.play.read(memory.customId)).toContain("turn two");
      expect((await world.sessions()).filter(({ look }) => look?.narrow)).not.toEqual([]);
      expect(await old.help.read(release === "0.2.0" ? "Simon" : "help:simon:lesson")).toMatch(
        /five seconds|same order/,
      );
      expect(await old["daily post"].read("Play Memory")).toContain("daily");
      const settings = () => world.db.selectFrom("server_settings").selectAll().execute();
      expect(await settings()).toMatchObject([{ channel: expect.any(String) }]);
      if (release === "0.2.0") {
        expect(await old.setup.read("Make private")).toContain("only its player sees");
        expect(await settings()).toMatchObject([
          { channel: expect.any(String), private_boards: 1 },
        ]);
      } else {
        await old.setup.press("Stop posting");
        expect(await settings()).toMatchObject([{ channel: null }]);
      }
    });

    test("a review, a puzzle and a party go on", async () => {
      const { world, old } = await reopenScenes(release);
      expect(await old.review.read("From the start")).toContain("try 1 of 8");
      expect(await old.puzzle.read(old.puzzle.frame.buttons[0].customId)).toMatch(
        number(old.puzzle.note),
      );
      await old.party.press("Start");
      await world.passUntil(old.party.message, "Time limit", 10_000);
    });
  },
);

describe.each(RELEASES.filter((it) => it >= "0.3.0"))(
  "the levels and relay of release %s",
  (release) => {
    test("a level, a board of Clear and a relay go on", async () => {
      const { old } = await reopenScenes(release);
      expect(await old.level.read("2")).toMatch(/level 1.*1 try/s);
      expect(await old.clear.read(old.clear.frame.buttons[0].customId)).toContain("par 5");
      expect(await old.relay.read("Red")).toMatch(/watch/);
    });
  },
);
