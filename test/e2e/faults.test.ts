import { describe, expect, test } from "vitest";
import type { Message, RestFault } from "../../playground/discord/index.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { isCallback, PLAYS, playToEnd } from "./plays.ts";
import { startWorld, type World } from "./world.ts";

const versionOf = async (world: World) => (await world.sessions())[0].version;
// Simon's pads are the exception: each distinct interaction is a press.
const VERSIONED = PLAYS.filter(({ game }) => game !== "simon");

describe.each(VERSIONED)("$game", (play) => {
  test("a double click makes one move, and the outdated one redraws the board", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const name = await play.move(world, board);
    const clicks = [1, 2].map(() => world.ann.holdClick(board, name));
    const [first, second] = [await clicks[0].deliver(), await clicks[1].deliver()];
    expect(await versionOf(world)).toBe(1);
    expect([second.kind, second.frame?.buttons]).toEqual(["updated", first.frame?.buttons]);
  });
});

describe.each(PLAYS)("$game", (play) => {
  test("an event repeated across a restart applies once", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const click = world.ann.holdClick(board, await play.move(world, board));
    await click.deliver();
    const state = await world.stateOf(board);
    await world.restart(0);
    void click.deliver();
    await world.ben.command("help");
    expect(await world.stateOf(board)).toEqual(state);
    // The new process cannot know that the old one answered.
    expect(world.takeViolations()).toEqual(["second-acknowledgement"]);
  });

  test("a board whose update was lost catches up at the next click, with no clock run down", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const [name, version] = [await play.move(world, board), await versionOf(world)];
    world.discord.faults.rest = () => ({ kind: "server-error" });
    const lost = world.ann.forceClick(board, name);
    await expect.poll(() => world.discord.requests.some(({ fault }) => fault)).toBe(true);
    await world.pass(10 * MINUTE);
    expect((await lost).kind).toBe("failed");
    expect(await versionOf(world)).toBe(version + 1);

    world.discord.faults.rest = undefined;
    const stale = board.frame;
    expect((await world.ann.click(board, name)).kind).toBe("updated");
    expect(board.text).not.toBe(stale.text);
    expect(await world.results()).toEqual([]);
    expect(world.takeViolations()).toEqual(["unanswered"]);
  });

  test("a 5xx after the answer took effect, or a 429 before it, changes nothing for the player", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const version = await versionOf(world);
    world.discord.faults.once({ kind: "server-error", when: "after" }, isCallback);
    await world.ann.click(board, await play.move(world, board));
    expect(world.takeViolations()).toEqual(["second-acknowledgement"]);

    world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 50 }, isCallback);
    expect((await world.ann.click(board, await play.move(world, board))).kind).toBe("updated");
    expect(await versionOf(world)).toBe(version + 2);
  });

  test("a 429 among three 5xx does not use up the answer's retries", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const [error, limit] = [{ kind: "server-error" }, { kind: "rate-limit", retryAfterMs: 50 }];
    const faults = [error, limit, error, error] as RestFault[];
    world.discord.faults.rest = (request) => (isCallback(request) ? faults.shift() : undefined);
    expect((await world.ann.click(board, await play.move(world, board))).kind).toBe("updated");
    expect(faults).toEqual([]);
  });

  test("twenty clicks with slow REST are each answered once, and none waits for another", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const name = await play.move(world, board);
    await world.pass(1000);
    world.discord.clearLogs();
    // No answer gets through until all twenty have been sent.
    let waiting = 0;
    let release = () => {};
    const until = new Promise<void>((resolve) => (release = resolve));
    world.discord.faults.rest = () => {
      if (++waiting === 20) release();
      return { kind: "hold", until };
    };
    const clicks = Array.from({ length: 20 }, () => world.ann.holdClick(board, name));
    const outcomes = await Promise.all(clicks.map((click) => click.deliver()));
    await world.settle();
    expect(outcomes.every(({ answered }) => answered)).toBe(true);
    expect(world.discord.requests.filter(isCallback)).toHaveLength(20);
  });

  test("the last move sent twice gives one score", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const last = await play.nearlyFinish(world, world.ann, board);
    const [first, second] = [1, 2].map(() => world.ann.holdClick(board, last));
    await Promise.all([first.deliver(), second.deliver(), first.deliver()]);
    await world.settle();
    expect(await world.results()).toHaveLength(1);
    expect(await world.db.selectFrom("bests").select("played").execute()).toEqual([{ played: 1 }]);
  });

  test("an ending that never reached Discord is shown at the next click", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const last = await play.nearlyFinish(world, world.ann, board);
    world.discord.faults.rest = (request) =>
      isCallback(request) ? { kind: "server-error" } : undefined;
    void world.ann.forceClick(board, last);
    await expect.poll(() => world.results()).toHaveLength(1);
    await world.restart();
    world.discord.faults.rest = undefined;
    expect((await world.ann.click(board, last)).frame?.text).toContain("Your best");
    expect([(await world.results()).length, await world.sessions()]).toEqual([1, []]);
    expect(world.takeViolations()).toEqual(["unanswered"]);
  });

  test.each<[string, (board: Message) => void]>([
    ["its board is deleted", (board) => board.delete()],
    ["its channel is deleted", (board) => board.channel.delete()],
    ["the bot loses access to its channel", (board) => board.channel.denyBot("ViewChannel")],
  ])("when %s, the game ends quietly with its score, and a new one can start", async (_, harm) => {
    const world = await startWorld();
    const { ann, ben, guild } = world;
    const board = await play.begin(world, ann.in(guild.addTextChannel("doomed")));
    await play.nearlyFinish(world, ann, board);
    harm(board);
    await playToEnd(play, world, ben);

    // An untimed game stays open to Continue, until it has been left for a day.
    await world.pass(20 * MINUTE);
    world.clock.jump(24 * 60 * MINUTE);
    await world.pass(MINUTE);
    expect((await world.results()).filter(({ player }) => player === ann.id)).toHaveLength(1);
    expect([await world.sessions(), world.services.sessions.activeCount]).toEqual([[], 0]);
    await playToEnd(play, world, ann);
  });

  test("a board left for 16 minutes still works, on a private board too", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann, { private: true });
    if (play.game === "match3") await world.ann.click(board, "Pause");
    await world.pass(16 * MINUTE);
    const name = { simon: "Play again", match3: "Resume" }[play.game] ?? "1";
    expect((await world.ann.click(board, name)).kind).toBe("updated");
    if (play.timed) await world.passUntil(board, /Time ran out|Time's up/);
  });
});
