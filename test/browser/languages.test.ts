import { expect, it } from "vitest";
import { allComponents } from "../../playground/web/page/components.ts";
import { Languages } from "../../src/ui/languages.ts";
import { type Screen, walk } from "../languages/walk.ts";
import { type DrawnFrame, recordFrames, takeOver } from "./frames.ts";
import { PHONE, startBench } from "./page.ts";

const languages = new Languages();

it("has a picker that changes the language of a player's commands and boards", async () => {
  const tab = await (await startBench()).open();
  const picker = tab.page.getByLabel("Language", { exact: true });
  await picker.selectOption("en-US");
  await tab.page.locator("#messages[lang=en-US]").waitFor();
  await tab.commandBox.fill("/sim");
  await tab.page.getByRole("option", { name: /Watch the colors/ }).waitFor();
  await tab.sees("repeat the colors", await tab.command("/simon"));
  await tab.playAs("Ben");
  expect(await picker.inputValue()).toBe("en-GB");
  await tab.sees("repeat the colours", await tab.command("/simon"));
});

/** A game in play, as against a menu, a pause or an ending. */
function isBoard({ components = [] }: Screen) {
  const moves = allComponents(components).flatMap((it) =>
    "custom_id" in it && it.custom_id.startsWith("play:") ? it.custom_id.split(":").slice(-1) : [],
  );
  return (
    moves.includes("yellow") ||
    moves.includes("hint") ||
    moves.includes("undo") ||
    (moves.includes("1") && moves.includes("type"))
  );
}

const { WALK = "de,ru,ja" } = process.env;

it.each(WALK.split(","))(
  "keeps the rules of every board on a phone, in %s",
  { timeout: 400_000 },
  async (locale) => {
    const t = languages.of(locale);
    expect(locale).toContain(t.locale);
    const { screens } = await walk(locale);
    const tab = await (await startBench()).open(PHONE);
    const draw = await takeOver(tab);

    const faults = new Set<string>();
    const firstFrames = new Map<string, DrawnFrame>();
    const measured = new Map<string, DrawnFrame>();
    for (const screen of screens.filter(isBoard)) {
      // Frames that differ only in their pictures and ids take the same room.
      const words = JSON.stringify(screen.components, [
        "components",
        "accessory",
        "content",
        "label",
      ]).replace(/<[^>]+>/g, "<>");
      const frame =
        measured.get(words) ??
        (await (await recordFrames(await draw(locale, [screen.components])))())[0];
      measured.set(words, frame);
      // One message can show several games in a row, as in the journey.
      const board = screen.messageId + /"play:\w+:[^:]+/.exec(JSON.stringify(screen.components))[0];
      const first = firstFrames.get(board) ?? frame;
      firstFrames.set(board, first);
      const depths = ({ buttons }: DrawnFrame) => String(buttons.map(({ depth }) => depth));
      if (!frame.fits) faults.add(`off the screen: ${frame.text}`);
      if (frame.hasArt && frame.wraps > 0) faults.add(`wrapped: ${frame.text}`);
      // A typing error may take more lines. It answers a form, so no finger is over the buttons.
      if (frame.text.includes("⚠️")) continue;
      if (depths(frame) !== depths(first)) faults.add(`moved: ${first.text} → ${frame.text}`);
    }
    await tab.screenshot(`board-${locale}`);
    expect([...faults]).toEqual([]);
    expect(measured.size).toBeGreaterThan(100);
  },
);
