import { describe, expect, it } from "vitest";
import type { ViewContext } from "../../../src/games/game.ts";
import { match3 } from "../../../src/games/match3/index.ts";
import { emojiOf } from "../../../src/games/match3/look.ts";
import type { State } from "../../../src/games/match3/state.ts";
import { input, saying, t, viewContext } from "../../support/games.ts";
import { aMove, dealt, drawn, press, STRIPES, typeSwap } from "./support.ts";

interface Part {
  components?: Part[];
  accessory?: Part;
  content?: string;
  custom_id?: string;
  label?: string;
  emoji?: { name: string };
  style?: number;
  disabled?: boolean;
}

const flatten = (parts: Part[]): Part[] =>
  parts.flatMap((part) => [part, ...flatten((part.components ?? []).concat(part.accessory ?? []))]);
const emojiIn = (text: string) =>
  [...new Intl.Segmenter().segment(text)]
    .map(({ segment }) => segment)
    .filter((glyph) => /\p{Emoji_Presentation}|\ufe0f/u.test(glyph));

function look(state: State, changes: Partial<ViewContext> = {}) {
  const parts = flatten(match3.view(state, viewContext(changes)) as Part[]);
  const texts = parts.flatMap((part) => part.content ?? []);
  const text = texts.join("\n");
  const lines = text.split("\n");
  const header = lines.findIndex((line) => line.startsWith("🇦"));
  return {
    parts,
    texts,
    text,
    board: lines.slice(header, header + 12),
    labels: parts.flatMap((part) => part.label ?? []),
    button: (action: string) => parts.find((part) => part.custom_id === `move:${action}`),
  };
}

const game = dealt();
const paused = press(game, "pause", { elapsed: 19_000 }).state;

describe("the running board", () => {
  it("has ten lines of ten gems under their letters, each with its number", () => {
    const [header, ...lines] = look({ ...game, board: STRIPES }).board;
    expect(header?.replaceAll("\u200b", " ")).toBe("🇦 🇧 🇨 🇩 🇪 🇫 🇬 🇭 🇮 🇯 ");
    expect(lines[0]).toBe("💜🔶☁️🌸💜🔶☁️🌸💜🔶 1");
    expect(lines[9]).toBe("🔶☁️🌸💜🔶☁️🌸💜🔶☁️ 10");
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
    expect([button("down")?.disabled, button("up")?.disabled]).toEqual([true, false]);
  });

  it("shows the score, and the time left in print and as a timestamp", () => {
    const { text } = look({ ...game, score: 1340 }, { now: 1_000_000, elapsed: 19_000 });
    expect(text).toContain("Score: 1340");
    expect(text).toContain("Time left: 2:41 · ends <t:1161:R>");
  });

  it("keeps showing the last move, beside whatever happens next", () => {
    const last = { gems: 16, cascades: 1, points: 190, bursts: 1 };
    const { text } = look(typeSwap({ ...game, last, board: STRIPES }, [0, 1]).state);
    expect(text).toContain("Last move: 16 gems, 1 cascade, 190 points");
    expect(text).toContain("1 row burst");
    expect(text).toContain("No run: A1 B1 swapped back.");
  });

  it("says when the board was reshuffled, until the next click", () => {
    const state: State = { ...game, notice: "reshuffled" };
    expect(look(state).text).toContain("No move left: board reshuffled.");
    expect(look(press(state, "left").state).text).not.toContain("reshuffled");
  });

  it("marks a pick and a hint in words as well as in colour", () => {
    const hinted = press({ ...game, board: drawn("aa.a"), score: 100 }, "hint").state;
    expect(look(hinted).text).toContain("**Hint: C1 D1** · cost 30 points");
    expect(look(hinted).button("gem2")?.style).toBe(3);
    expect(match3.play(hinted, input("type"))).toHaveProperty(
      "ask.placeholder",
      saying("Hint: C1 D1"),
    );
    const picked = look(press(hinted, "gem3").state);
    expect(picked.text).toContain("**D1** 🔴 picked");
    expect(picked.button("gem3")?.style).toBe(1);
  });

  it("gives each gem and power gem an emoji of its own, and names a power gem's kind", () => {
    expect(new Set(Array.from({ length: 16 }, (_, gem) => emojiOf(gem))).size).toBe(16);
    expect(look({ ...game, board: drawn("E") }).text).toContain("💟 is a power 💜");
  });

  it("takes 34 components, four buttons a row at most, and few enough emoji", () => {
    const busy = { ...typeSwap(game, aMove(game)).state, board: drawn("ABCDEFGH"), picked: 33 };
    const { parts, texts, labels } = look(busy, { practice: true });
    expect(parts).toHaveLength(34);
    expect(labels).toEqual(["Exit", "Type move", "Hint", "Pause", "Save"]);
    expect(Math.max(...parts.map((part) => part.components?.length ?? 0))).toBe(4);
    expect(Math.max(...texts.map((text) => emojiIn(text).length))).toBeLessThan(150);
  });
});

describe("the other screens", () => {
  it("hides the board in a pause", () => {
    const { text, labels } = look(paused);
    expect(emojiIn(text)).toEqual([]);
    expect(text).toContain("Time left: 2:41");
    expect(labels.sort()).toEqual(["Exit", "Load", "Resume", "Save", "Start", "Type move"]);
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
    expect(look(daily).labels).toEqual(["Exit", "Type move", "Hint"]);
    expect(
      look(match3.timer.recover?.({ ...daily, timeLeft: 90_000 }).state as State).labels,
    ).toEqual(["Resume", "Exit"]);
  });

  it("ends with the score, and leaves its buttons to the session", () => {
    const { text, labels } = look(match3.timer.expire?.({ ...game, score: 340 }).state as State);
    expect(text).toMatch(/Time's up.*Score: 340.*Time left: 0:00/s);
    expect(labels).toEqual([]);
    const buttons = match3.endButtons?.(viewContext().links, t);
    expect(buttons?.map((button) => button.label)).toEqual(["Start", "Top 10"]);
  });
});
