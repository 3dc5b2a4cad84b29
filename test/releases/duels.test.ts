import { describe, expect, test } from "vitest";
import { forfeit } from "../e2e/duelling.ts";
import { RELEASES } from "./fixtures.ts";
import { number, type OldMessage, reopenScenes, words } from "./reopen.ts";

const nameAt = ({ players }: OldMessage, seat: number) => players[seat].name.toLowerCase();
const turnOf = (duel: OldMessage, seat: number) => new RegExp(`${nameAt(duel, seat)}\\b.*turn`);
const winOf = (duel: OldMessage, seat: number) => new RegExp(`${nameAt(duel, seat)} w[io]n`);

// The first press after a restart may only restart the game's clock, so these tests allow a second.
describe.each(RELEASES)("the duels of release %s", (release) => {
  test("a challenge is accepted or declined, and a lobby starts or is called off", async () => {
    const { old } = await reopenScenes(release);
    const turns = old["challenge to turns"];
    expect((await turns.press("Accept", 0)).message.private).toBe(true);
    expect(await turns.read("Accept", 1)).toMatch(turnOf(turns, 0));
    const race = await old["challenge to a race"].press("Accept", 1);
    expect(race.message.button("Ready")).toBeDefined();

    expect(await old["challenge to decline"].read("Decline", 1)).toContain("declined");
    expect(await old["challenge to decline"].outcomes()).toEqual([]);
    expect(await old["lobby to call off"].read("Call it off")).toContain("called the duel off");
    expect(await old["lobby to call off"].outcomes()).toEqual([]);

    const waiting = (await old["lobby, waiting"].press("Still ready")).message;
    const board = (await old.lobby.press("Ready", 1)).message;
    for (const message of [waiting, board]) {
      expect([message.private, words(message)]).toEqual([true, expect.stringContaining("score")]);
    }
  });

  test("a duel in turns is played to its end, in a server and in a group DM", async () => {
    const { old } = await reopenScenes(release);
    for (const duel of [old.turns, old["group turns"]]) {
      expect(await duel.read(duel.note[0][0])).toMatch(turnOf(duel, 0));
      await duel.findPairs();
      expect(words(duel.message)).toMatch(winOf(duel, 0));
      expect(await duel.rows("results")).toContainEqual(
        expect.objectContaining({ slot: "duel", game: "memory", outcome: "won", score: 8 }),
      );
      expect(await duel.rows("results", 1)).toMatchObject([{ outcome: "lost", score: 0 }]);
    }

    const quit = old["turns to quit"];
    await quit.press("Quit", 1);
    if (quit.message.button("Quit")) await forfeit(quit.players[1], quit.message);
    expect(await quit.outcomes()).toEqual(["won", "lost"]);

    const [typing, modal] = [old["turns to type in"], old["turns with a modal"]];
    const pressed = await typing.press("Type position");
    expect(["modal", "updated"]).toContain(pressed.kind);
    expect(words((await modal.submit(modal.note[0][0])).message)).toMatch(turnOf(modal, 0));
    for (const { players, message, note } of [typing, modal]) {
      for (const tile of note.flat()) {
        await players[0].submit((await players[0].click(message, "Type position")).modal, tile);
      }
    }
    expect(await typing.rows("results")).toMatchObject([{ outcome: "won", score: 5 }]);
    expect(await modal.rows("results")).toMatchObject([{ outcome: "won", score: 5 }]);
  });

  test("a race goes on from its private boards, and keeps a finished player's score", async () => {
    const { world, old } = await reopenScenes(release);
    const [gems, board] = [old["gem race"], old["gem race, board 2"]];
    expect(await gems.read("My board")).toContain("finished");
    expect(await board.read("Hint")).toMatch(number(gems.note[1]));
    const reopened = (await gems.press("My board", 1)).message;
    expect(reopened.private).toBe(true);
    await gems.players[1].click(reopened, "Exit");
    await world.passUntil(gems.message, /\bw[io]n/, 5000);
    expect(await gems.rows("results", 0)).toMatchObject([{ outcome: "lost", score: gems.note[0] }]);
    expect(await gems.rows("results", 1)).toMatchObject([{ outcome: "won", score: gems.note[1] }]);

    const simon = old["simon race"];
    expect(await old["simon race, board 1"].read("Red")).toMatch(/watch|again/);
    expect(await simon.read("My board", 1)).toMatch(/watch|again/);
    await simon.players[0].click((await simon.press("Forfeit", 0)).message, "Forfeit");
    expect(words(simon.message)).toMatch(winOf(simon, 1));
    expect(await simon.outcomes()).toEqual(["lost", "won"]);
  });

  test("an ending that never reached Discord is shown, and Rematch challenges again", async () => {
    const { old } = await reopenScenes(release);
    for (const [name, button] of [
      ["unseen duel", "Quit"],
      ["unseen race", "Forfeit"],
    ]) {
      expect(await old[name].read(button), name).toMatch(winOf(old[name], 0));
      expect(await old[name].outcomes(), name).toEqual(["won", "lost"]);
    }
    expect(await old["unseen race, board 2"].read("Exit")).toContain("over");
    expect(await old["unseen race"].outcomes()).toEqual(["won", "lost"]);

    const ended = old["ended duel"];
    const rematch = (await ended.press("Rematch", 1)).message;
    expect(rematch.pings).toEqual([ended.players[0].id]);
    await ended.players[0].click(rematch, "Accept");
    expect(words(rematch)).toMatch(turnOf(ended, 1));
    expect(words(rematch)).toContain("memory");
  });
});
