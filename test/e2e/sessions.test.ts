import { describe, expect, test } from "vitest";
import { DAY, HOUR, MINUTE } from "../../src/lib/clock.ts";
import { GUARD_MS } from "../../src/ui/stray-taps.ts";
import { PLAYS, playToEnd, scoreGems, typeIn } from "./plays.ts";
import { startWorld } from "./world.ts";

describe.each(PLAYS)("$game", (play) => {
  /** A game that ends with no score leaves no result. Simon has one from its first rounds. */
  async function score(world, board) {
    if (play.game === "match3") await scoreGems(world, world.ann, board);
    else if (play.game !== "simon") await typeIn(world.ann, board, "Type position", "1 2");
  }

  test("an ordinary move is one request, sent once the move is stored", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const [{ version }] = await world.sessions();
    let storedBeforeAnswer: Promise<unknown> | undefined;
    world.discord.faults.rest = () => {
      storedBeforeAnswer = world.sessions();
      return { kind: "hold", until: storedBeforeAnswer };
    };
    world.discord.clearLogs();
    expect((await world.ann.click(board, await play.move(world, board))).kind).toBe("updated");
    expect(world.discord.requests).toHaveLength(1);
    expect(await storedBeforeAnswer).toMatchObject([{ version: version + 1 }]);
  });

  test("with several games running, a stranger changes nothing and is told how to start", async () => {
    const world = await startWorld();
    await play.begin(world, world.ben);
    const board = await play.begin(world, world.ann);
    const [state, frame] = [await world.stateOf(board), board.frame];
    const { message } = await world.ben.click(board, await play.move(world, board));
    expect(message.private).toBe(true);
    expect(message.text).toContain(`/${play.game}`);
    expect([await world.stateOf(board), board.frame]).toEqual([state, frame]);
  });

  test("Continue gives a fresh board and retires the old one", async () => {
    const world = await startWorld();
    const { ann } = world;
    const old = await play.begin(world, ann);
    await ann.click(old, await play.move(world, old));
    const [state, frame, next] = [await world.stateOf(old), old.frame, await play.move(world, old)];

    const offer = (await ann.command(play.game)).message;
    expect(await world.results()).toEqual([]);
    const board = (await ann.click(offer, "Continue")).message;
    expect(old.buttons).toEqual([]);
    await ann.forceClick(old, next, { frame });
    expect(await world.stateOf(board)).toEqual(state);
  });

  test("New game records the old one as quit", async () => {
    const world = await startWorld();
    const { ann } = world;
    const old = await play.begin(world, ann);
    await score(world, old);
    const offer = (await ann.command(play.game)).message;
    if (play.game === "concentration") await typeIn(ann, offer, "New game", "Ann");
    else await ann.click(offer, "New game");
    expect(await world.results()).toMatchObject([{ game: play.game, outcome: "quit" }]);
    expect(await world.sessions()).toMatchObject([{ version: 0 }]);
  });

  test("it plays in a DM, as a user-installed app and privately, each a session of its own", async () => {
    const world = await startWorld();
    const visited = world.discord.addGuild("Elsewhere", { hasBot: false });
    const group = world.discord.addGroupDm([world.ann, world.ben]);
    await play.begin(world, world.ann, { private: true });
    expect(world.ben.messages).toEqual([]);
    for (const player of [
      world.ann.inBotDm(),
      world.ann.in(visited.general),
      world.ben.in(group),
    ]) {
      await playToEnd(play, world, player);
    }
    const scopes = (await world.results()).map(({ scope }) => scope);
    expect(scopes).toEqual(
      expect.arrayContaining([`dm-${world.ann.id}`, visited.id, `dm-${world.ben.id}`]),
    );
  });

  test("old buttons work after a restart, however long it took", async () => {
    const world = await startWorld();
    const { ann } = world;
    const board = await play.begin(world, ann);
    await world.restart(3 * DAY);
    await world.pass(2 * MINUTE);
    if (play.timed) await ann.click(board, await play.move(world, board));
    if (play.game === "simon") await world.passUntil(board, "Your turn");
    if (play.game === "match3") await ann.click(board, "Resume");
    await playToEnd(play, world, ann, board);
    expect(await world.results()).toMatchObject([{ sort: expect.any(Number) }]);
  });

  test("left for 24 hours, it leaves no session or timer", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    if (play.game !== "match3") await score(world, board);
    await world.ann.click(board, await play.move(world, board));
    // A restart stops its clock, so that only idleness can end a timed game.
    await world.restart(0);
    const idleTimers = world.clock.timers;
    world.clock.jump(23 * HOUR);
    await world.pass(MINUTE);
    expect(await world.sessions()).toHaveLength(1);
    await world.pass(HOUR);

    expect(await world.sessions()).toEqual([]);
    expect([world.clock.timers, world.services.sessions.activeCount]).toEqual([idleTimers, 0]);
    const quits = play.game === "match3" ? [] : [{ outcome: "quit" }];
    expect(await world.results()).toMatchObject(quits);
    expect(board.frames.length).toBeGreaterThan(1);
  });

  test("a button of a finished game gets a private answer", async () => {
    const world = await startWorld();
    const board = await play.begin(world, world.ann);
    const [frame, name] = [board.frame, await play.move(world, board)];
    await playToEnd(play, world, world.ann, board);
    const { message } = await world.ann.forceClick(board, name, { frame });
    expect([message.private, message.text]).toEqual([true, expect.stringContaining("over")]);
  });
});

test("two commands at once open one session, and Play again pressed twice starts one game", async () => {
  const world = await startWorld();
  const answers = await Promise.all([1, 2].map(() => world.ann.command("memory")));
  expect(await world.sessions()).toHaveLength(1);
  const board = answers.find(({ message }) => message.button("Quit"))?.message;
  await typeIn(world.ann, board, "Type position", "1 2");
  await world.ann.click(board, "Quit");
  await world.pass(GUARD_MS);
  const clicks = [1, 2].map(() => world.ann.holdClick(board, "Play again"));
  await Promise.all(clicks.map((click) => click.deliver()));
  await world.settle();
  expect([(await world.sessions()).length, (await world.results()).length]).toEqual([1, 1]);
  expect((await world.ann.click(board, "1")).frame?.text).toContain("Turn another");
});

test("an unknown or malformed custom_id gets a private answer", async () => {
  const world = await startWorld();
  const board = (await world.ann.command("memory")).message;
  const [, , id] = board.buttons[0].customId.split(":");
  const me = world.ann.id;
  const ids = [
    ...[
      "x",
      ":",
      "play",
      "play::::",
      "constructor:x",
      "help:x",
      "leaderboard:x",
      "daily:share:memory:x",
    ],
    ...[
      `play:memory:${id}:x:1`,
      `play:memory:${id}:0:__proto__`,
      `play:simon:${id}:0:red`,
      `play:duel:${id}:0:accept`,
    ],
    ...[
      `memory:toString:${me}::`,
      `continue:memory:${me}:none`,
      `saves:load:memory:${me}`,
      `saves:x:match3:${me}`,
    ],
    ...[`duel:ready:${me}:${id}:`, `duel:rematch:${me}:${id}:game=memory`],
  ];
  for (const customId of ids) {
    await world.pass(100);
    const { kind, message } = await world.ann.forceClick(board, customId);
    expect([customId, kind, message.private]).toEqual([customId, "replied", true]);
  }
  expect(await world.sessions()).toMatchObject([{ version: 0 }]);
});

test("over 20 interactions a second are refused privately, and others notice nothing", async () => {
  const world = await startWorld();
  const [mine, theirs] = [
    (await world.ann.command("memory")).message,
    (await world.ben.command("memory")).message,
  ];
  await world.pass(1000);
  const flood = Array.from({ length: 30 }, () => world.ann.forceClick(mine, "Type position"));
  expect((await world.ben.forceClick(theirs, "1")).kind).toBe("updated");
  const refused = (await Promise.all(flood)).filter(({ kind }) => kind === "replied");
  expect(refused).toHaveLength(10);
  expect(refused[0].message).toMatchObject({
    private: true,
    text: expect.stringContaining("too many"),
  });
  await world.pass(1000);
  expect((await world.ann.click(mine, "1")).kind).toBe("updated");
});
