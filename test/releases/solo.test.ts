import { describe, expect, test } from "vitest";
import { fixDeal } from "../e2e/fixed-deal.ts";
import { RELEASES } from "./fixtures.ts";
import { number, reopenScenes, words } from "./reopen.ts";

const capitalised = (word: string) => word[0].toUpperCase() + word.slice(1);

describe.each(RELEASES)("the solo games of release %s", (release) => {
  test("a game of pairs goes on with its deal and its count", async () => {
    const { old } = await reopenScenes(release);
    const memory = old["live memory"];
    await memory.press(memory.note[0][0]);
    await memory.findPairs();
    expect(await memory.rows("bests")).toMatchObject([{ variant: "full", best: 8 }]);

    const classic = old["live classic"];
    expect((await classic.press("Type position")).kind).toBe("modal");
    await classic.press("Quit");
    expect(await classic.rows("results")).toMatchObject([{ variant: "classic", sort: null }]);

    const cards = old["live concentration"];
    expect(words((await cards.submit(cards.note[0].join(" "))).message)).toContain("2 tries");
    expect(await old["cheated concentration"].read("Quit")).toContain("practice");

    const resumed = old["offer for Continue"];
    await resumed.findPairs((await resumed.press("Continue")).message);
    expect(await resumed.rows("bests")).toMatchObject([{ variant: "full", best: 8 }]);
    expect(await old["offer for New game"].read("New game")).toContain("nine tiles");
    expect(await old["offer for New game"].rows("results")).toMatchObject([{ variant: "full" }]);
  });

  test("a timed game goes on with its sequence or its score", async () => {
    const { world, old } = await reopenScenes(release);
    const simon = old["live simon"];
    await simon.press("Red");
    await world.passUntil(simon.message, /your turn/i);
    for (const colour of simon.note)
      await simon.players[0].click(simon.message, capitalised(colour));
    await world.passUntil(simon.message, /time ran out/i);
    expect(await simon.rows("bests")).toMatchObject([{ game: "simon", best: 3 }]);

    const gems = old["live match3"];
    const controls = gems.frame.buttons.filter(({ disabled }) => !disabled);
    // Exit comes first on the board, but here it must not end the game before the others are tried.
    for (const { customId, label } of controls.filter(({ label }) => label !== "Exit")) {
      expect(await gems.read(customId), label || customId).toMatch(number(gems.note));
    }
    expect(words((await gems.submit("A1 A2")).message)).toMatch(number(gems.note));

    const paused = (button: string) => old[`paused for ${button}`];
    const resumed = await paused("Resume").read("Resume");
    expect(resumed).toMatch(number(paused("Resume").note));
    expect(resumed).not.toContain("paused");
    await paused("Save").press("Save");
    expect(await paused("Save").rows("saves")).toMatchObject([{ kind: "auto", ranked: 1 }]);
    for (const button of ["Exit", "Start"]) {
      const { message } = await paused(button).press(button);
      // Since 0.2.0, the paused screen asks first.
      if (message.button("Keep this game"))
        await paused(button).players[0].click(message, message.buttons[0].customId);
      expect(await paused(button).rows("bests")).toMatchObject([{ best: paused(button).note }]);
    }
    expect((await paused("Type move").press(release === "0.1.0" ? "Type move" : "Type")).kind).toBe(
      "modal",
    );
    await paused("Type move").submit("S");
    expect(await paused("Type move").rows("saves")).toMatchObject([{ kind: "auto" }]);
  });

  test("an ending that never reached Discord is shown, and counts once", async () => {
    const { old } = await reopenScenes(release);
    const before = await old["unseen simon"].rows("bests");
    for (const [game, score] of [
      ["simon", /round 2|2 rounds/],
      ["memory", "8 tries"],
      ["concentration", "5 tries"],
      ["match3", number(before.find((row) => row.game === "match3").best)],
    ] as const) {
      const board = old[`unseen ${game}`];
      expect(await board.read(board.note), game).toMatch(score);
    }
    expect(await old["unseen simon"].rows("results")).toHaveLength(4);
    expect(await old["unseen simon"].rows("bests")).toEqual(before);

    const daily = old["unseen daily"];
    expect(await daily.read("Quit")).toContain("8 tries");
    expect(await daily.rows("results")).toMatchObject([{ outcome: "won", day: "2027-03-03" }]);
  });

  test("a daily is begun, finished on its own day, and shared", async () => {
    const { world, old } = await reopenScenes(release);
    const live = old["live daily"];
    await live.press(live.note[0][0]);
    await live.findPairs();
    expect(await live.rows("results")).toMatchObject([{ score: 8, day: "2027-03-03" }]);

    const overview = old["daily overview"];
    for (const title of ["Simon", "Concentration", "Gemfall", "Memory"]) {
      expect(await overview.read(title)).toMatch(
        title === "Gemfall" ? /gemfall|puzzle/ : title.toLowerCase(),
      );
    }
    // A daily of 0.2.0 is a fair deal, whose faces have no fixed places until a test pins them.
    await fixDeal(world, overview.message);
    // The day's deal is the same after the upgrade, so the other player's pairs fit this board.
    for (const tile of live.note.flat()) await overview.players[0].click(overview.message, tile);
    const faceDown = overview.message.buttons.filter(({ label }) => /^\d+$/.test(label));
    for (const { label } of faceDown) await overview.players[0].click(overview.message, label);
    expect(await overview.rows("results")).toMatchObject([{ score: 8, day: "2027-03-03" }]);

    const offer = old["yesterday's offer"];
    await offer.findPairs((await offer.press("Continue")).message);
    expect(await offer.rows("results")).toMatchObject([{ score: 8, day: "2027-03-02" }]);
    const today = (await offer.press("Play today's")).message;
    expect(today.buttons.filter(({ label }) => /^\d+$/.test(label))).toHaveLength(16);

    const shared = (await old["ended daily"].press("Share")).message;
    expect(shared.private).toBe(false);
    for (const part of ["8 tries", "2-day streak"]) expect(words(shared)).toContain(part);
  });

  test("each kind of save loads with its score, and practice stays unranked", async () => {
    const { old } = await reopenScenes(release);
    const saves = old["saves to load"];
    const { named, recovered } = saves.note;
    const list = (await saves.press("Load")).message;
    expect(list.selects[0].options.map(({ label }) => label)).toContain("Café ☕");
    for (const [option, score, practice] of [
      ["Recovered game", recovered, false],
      ["Café ☕", named, true],
    ]) {
      // Release 0.1.0 had its list on the board. Picking from it now opens today's list.
      const stored = old["saves to load, list"];
      const { message } = await (stored ?? saves).choose(option);
      const loaded = words(
        stored ? message : (await saves.players[0].select(message, option)).message,
      );
      expect(loaded, option).toMatch(number(score));
      expect(loaded.includes("practice"), option).toBe(practice);
    }

    const practice = old.practice;
    const before = await practice.rows("bests");
    expect(await practice.read("Exit")).toContain("practice");
    expect((await practice.rows("bests"))[0].best).toBe(before[0].best);
    const { message: loaded } = await (old["practice, list"]?.press("Load this save") ??
      practice.players[0].click(
        (await practice.choose("Automatic save")).message,
        "Load this save",
      ));
    expect(words(loaded)).toMatch(number(practice.note.automatic));
  });

  test("a save is named, replaced and deleted", async () => {
    const { old } = await reopenScenes(release);
    const saves = old["saves to manage"];
    const named = async () => {
      const rows = (await saves.rows("saves")).filter(({ kind }) => kind === "named");
      return Object.fromEntries(rows.map(({ name, ranked }) => [name, ranked]));
    };
    expect(await named()).toEqual({ "Café ☕": 0 });
    await saves.submit("One");
    for (const [message, button, name] of [
      [saves, "Name this save", "Two"],
      [old["replace question"], "Another name", "Three"],
      [old["refused save name"], "Try again", "Four"],
    ] as const) {
      await saves.players[0].submit((await message.press(button)).modal, name);
    }
    const list = (await (old["saves to manage, list"] ?? saves).press("Delete a save")).message;
    expect(list.selects[0].options.map(({ label }) => label)).toContain("One");

    await old["delete list"].choose("Recovered game");
    expect((await saves.rows("saves")).map(({ kind }) => kind)).not.toContain("recovered");
    await old["replace question"].press("Replace");
    expect(await named()).toEqual({ "Café ☕": 1, One: 1, Two: 1, Three: 1, Four: 1 });
  });
});
