import { describe, expect, it } from "vitest";
import { toEmoji } from "../../../src/games/match3/art.ts";
import { match3 } from "../../../src/games/match3/index.ts";
import type { State } from "../../../src/games/match3/timed/rules.ts";
import { UNICODE_ART } from "../../../src/ui/art.ts";
import { input, saying } from "../../support/games.ts";
import { DRAWN, emojiIn, layersIn, look } from "./look.ts";
import { aDud, aMove, dealt, drawn, press, STRIPES, typeSwap, withSpareMove } from "./support.ts";

const game = dealt();
const paused = press(game, "pause", { elapsed: 19_000 }).state;

describe("the running board", () => {
  it("has ten lines of ten gems under their letters, each with its number", () => {
    const [header, ...lines] = look({ ...game, board: withSpareMove(STRIPES) }).board;
    expect(header?.replaceAll("\u200b", " ")).toBe("🇦 🇧 🇨 🇩 🇪 🇫 🇬 🇭 🇮 🇯 ");
    expect(lines[0]).toBe("💜🔶☁️🌸💜🔶☁️🌸💜🔶 1");
    expect(lines[9]).toBe("⭐⭐🌸⭐🔶☁️🌸💜🔶☁️ 10");
    expect(Math.max(...lines.map((line) => emojiIn(line).length))).toBe(11);
  });

  it("shows where the window is in the labels and in words, and mirrors it on buttons", () => {
    const { board, text, button } = look({ ...game, window: 63 });
    const lit = board.slice(1, 11).flatMap((line) => emojiIn(line).slice(10));
    expect(lit).toEqual(["7️⃣", "8️⃣", "9️⃣", "🔟"]);
    expect(board[11]?.replaceAll("\u200b", "")).toBe("▪️▪️▪️🇩🇪🇫🇬▪️▪️▪️");
    expect(text).toContain("D7–G10");
    const mirrored = [63, 64, 65, 66].map((cell) => button(`gem${cell}`)?.emoji?.name);
    expect(mirrored).toEqual(emojiIn(board[7] ?? "").slice(3, 7));
  });

  it("shows the score, and the time left once: in print, and at the end as a live countdown", () => {
    const { text } = look({ ...game, score: 1340 }, { now: 1_000_000, elapsed: 19_000 });
    expect(text).toContain("**Score: 1,340** · 2:41\n");
    expect(look(game, { now: 1_000_000, elapsed: 140_000 }).text).toContain("0** · <t:1040:R>\n");
  });

  it.each([
    [{ gems: 4, cascades: 0, points: 40, bursts: 0 }, "4 gems: **+40**"],
    [{ gems: 10, cascades: 0, points: 100, bursts: 1 }, "**Row burst! +100**"],
    [{ gems: 6, cascades: 1, points: 90, bursts: 0 }, "**Cascade! +90**"],
    [{ gems: 30, cascades: 5, points: 1200, bursts: 1 }, "**5 cascades! +1,200**"],
  ])("gives a move its headline", (last, headline) => {
    expect(look({ ...game, last }).text).toContain(headline);
  });

  it("says that a swap made no run, or that the board was reshuffled, until the next click", () => {
    expect(look(typeSwap(game, aDud(game)).state).text).toContain("lines up no three");
    const state: State = { ...game, notice: "reshuffled" };
    expect(look(state).text).toContain("No move left: reshuffled");
    expect(look(press(state, "left").state).text).not.toContain("reshuffled");
  });

  it("shows what a hint costs before it is paid", () => {
    const state = { ...game, board: drawn("Aa.a"), score: 500 };
    expect(look(state).text).toContain("💡 costs 100");
    expect(look(state, { art: DRAWN }).button("hint").label).toBe("−100");
    expect(press(state, "hint").state.score).toBe(400);
    expect(look({ ...state, score: 0 }, { art: DRAWN }).button("hint").label).toBe("Free");
    expect(look({ ...state, score: 0 }).text).toContain("💡 is free");
  });

  it("marks a pick and a hint in words as well as in colour", () => {
    const hinted = press({ ...game, board: drawn("aa.a"), score: 100 }, "hint").state;
    expect(look(hinted).text).toContain("**Hint: C1 D1**");
    expect(look(hinted).button("gem2")?.style).toBe(3);
    expect(match3.play(hinted, input("type"))).toHaveProperty(
      "ask.placeholder",
      saying("Hint: C1 D1"),
    );
    const picked = look(press(hinted, "gem3").state);
    expect(picked.text).toContain("Swap **D1** with");
    expect([emojiIn(picked.board[1])[10], emojiIn(picked.board[11]).at(-7)]).toEqual(["👈", "👆"]);
    expect(picked.button("gem3")?.style).toBe(1);
  });

  it("gives each gem and power gem an emoji of its own, and names a power gem's kind", () => {
    expect(new Set(Array.from({ length: 16 }, (_, gem) => toEmoji(gem))).size).toBe(16);
    expect(look({ ...game, board: withSpareMove(drawn("E")) }).text).toContain("Power: 💟=💜");
  });

  it("marks the window, the pick, the hint and what changed on the board, with our art", () => {
    const hint = { swap: [43, 44], cost: 0 } as const;
    const state = { ...game, board: drawn("A"), picked: 33, hint, changed: [0, 34] };
    const lines = look(state, { art: DRAWN }).texts[0].split("\n").slice(3, 13).map(layersIn);
    expect(lines[0].slice(0, 2)).toEqual(["ruby changed power", "amber"]);
    expect(lines[3].slice(2, 8)).toEqual([
      "amber",
      "picked cloud",
      "window blossom",
      "window heart",
      "window amber",
      "cloud",
    ]);
    expect([lines[4][3], lines[4][10]]).toEqual(["window blossom hint", "row-5"]);
  });

  it("explains the window before the first move, and the frames after it", () => {
    const status = (state) => look(state, { art: DRAWN }).texts[1].split("\n")[1];
    const moved = typeSwap(game, aMove(game)).state;
    expect([status(game), layersIn(status(game))]).toEqual([
      expect.stringContaining("Buttons show the"),
      ["window"],
    ]);
    expect([status(moved), layersIn(status(moved))]).toEqual([
      expect.stringContaining("= changed"),
      ["changed"],
    ]);
  });

  it("shows a typing error itself until the next click, and its clock runs on", () => {
    const { state, timeoutMs } = press(game, "type", { text: "A1 B2", elapsed: 5000 });
    expect([look(state).text, timeoutMs]).toEqual([
      expect.stringContaining("are diagonal"),
      175_000,
    ]);
    expect(look(press(state, "left").state).text).not.toContain("diagonal");
  });

  it("counts as changed the cells that hold another gem after a move", () => {
    const { board, changed } = typeSwap(game, aMove(game)).state;
    expect(changed).toEqual(
      [...board].flatMap((gem, cell) => (gem === game.board[cell] ? [] : cell)),
    );
  });

  it.each([UNICODE_ART, DRAWN])(
    "keeps its shape, within Discord's limits, and dims nothing",
    (art) => {
      const moved = typeSwap(game, aMove(game)).state;
      const busy = { ...moved, score: 99_990, board: withSpareMove(drawn("ABCDEFGH")), picked: 33 };
      const looks = [game, moved, press(moved, "hint").state, { ...game, window: 0 }, busy].map(
        (state) => look(state, { art, practice: true }),
      );
      for (const { parts, text } of looks) {
        expect(parts).toHaveLength(34);
        expect(text.split("\n")).toHaveLength(art.isDrawn ? 15 : 17);
        expect(text.length).toBeLessThan(3750);
        expect(emojiIn(text).length + layersIn(text).length).toBeLessThan(160);
        expect(Math.max(...parts.map((part) => part.components?.length ?? 0))).toBe(4);
        expect(parts.filter((part) => part.disabled)).toEqual([]);
      }
    },
  );
});

describe("the other screens", () => {
  it("hides the board in a pause", () => {
    const { text, labels } = look(paused);
    expect(emojiIn(text)).toEqual([]);
    expect(text).toContain("Time left: 2:41");
    expect(labels.sort()).toEqual(["Exit", "Load", "Resume", "Save", "Start", "Type"]);
  });

  it("offers to name a save that holds this state", () => {
    const { parts, text } = look(paused, { nameSave: "name" });
    expect(parts.find((part) => part.label === "Name this save")?.custom_id).toBe("name");
    expect(text).toContain("Saved");
  });

  it("says practice on every screen", () => {
    for (const state of [game, paused, match3.quit(game).state]) {
      expect(look(state, { practice: true }).text).toContain("Practice");
      expect(look(state).text).not.toContain("Practice");
    }
  });

  it("offers a daily no pause or save, and only Resume and Exit after a restart", () => {
    const daily = dealt({ slot: "daily" });
    expect(look(daily).labels).toEqual(["Exit", "Type", "Hint"]);
    expect(
      look(match3.timer.recover?.({ ...daily, timeLeft: 90_000 }).state as State).labels,
    ).toEqual(["Resume", "Exit"]);
  });

  it("ends with the score, and leaves its buttons to the session", () => {
    const { text, labels } = look(match3.timer.expire?.({ ...game, score: 340 }).state as State);
    expect(text).toMatch(/Time's up.*Score: 340.*Time left: 0:00/s);
    expect(labels).toEqual([]);
  });
});
