import { describe, expect, test } from "vitest";
import { glimpse } from "../../examples/glimpse.ts";
import { higher } from "../../examples/higher.ts";
import { childId } from "../../src/engine/session.ts";
import { invite, matchEvent, settle, toRound } from "../../src/features/duel/match.ts";
import { dealRound } from "../../src/features/rounds/round.ts";
import { memory } from "../../src/games/memory/index.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { seeded } from "../support/games.ts";
import { ANN, BEN, CY, startEngine, target } from "./support.ts";

async function invited(game, players) {
  const engine = await startEngine({ games: [game] });
  const draft = {
    game: game.id,
    mode: game.turns ? "turns" : "race",
    data: null,
    players,
    options: {},
    home: "0",
  };
  const { session } = await engine.sessions.start(
    draft,
    invite(players.length, seeded(1), engine.clock.now()),
    target(),
  );
  const signal = (signal) => engine.sessions.dispatch(session.id, matchEvent(signal));
  const outcomes = async () =>
    (await engine.rows("results"))
      .sort((a, b) => a.player - b.player)
      .map(({ outcome, score }) => `${outcome} ${score}`);
  return { ...engine, id: session.id, signal, outcomes };
}

async function racing(game, players) {
  const race = await invited(game, players);
  for (const player of players.slice(1)) await race.move(race.id, "accept", player);
  for (const seat of players.keys()) await race.signal({ type: "ready", seat });
  const session = await race.sessions.find("id", race.id);
  const startBoard = (seat: number) => {
    const draft = {
      id: childId(race.id, seat),
      game: game.id,
      mode: "race-board",
      data: { moved: false },
      players: [players[seat]],
      options: {},
      home: "0",
    };
    return race.sessions.start(
      draft,
      { ...dealRound(game, toRound(session).deal), frames: undefined },
      target(),
    );
  };
  for (const seat of players.keys()) await startBoard(seat);
  const play = async (seat: number, action: (state) => string) => {
    const id = childId(race.id, seat);
    await race.move(id, action((await race.sessions.find("id", id)).state), players[seat]);
  };
  const update = async (afterMs = 0) => {
    await Promise.all(race.sessions.pending);
    race.clock.jump(afterMs);
    await Promise.all(race.sessions.pending);
  };
  return { ...race, startBoard, play, update };
}

const guess =
  (rightly: boolean) =>
  ({ cards, right }) =>
    cards[right + 1] > cards[right] === rightly ? "higher" : "lower";

test("equal seats share a place, and those who failed, idled or gave up come after in that order", () => {
  const seats = [
    { score: 9, out: "forfeit" },
    { score: 0, idle: true },
    { score: 1, failed: true },
    { score: 7 },
    { score: 5 },
    { score: 5 },
  ];
  expect(settle({ seats }, "lowest").result.places).toEqual([6, 5, 4, 3, 1, 1]);
  expect(settle({ seats }, "highest").result.places).toEqual([6, 5, 4, 1, 2, 2]);
});

describe("with three seats", () => {
  test("the lobby waits for everyone, and every player can be found", async () => {
    const { move, id, rows } = await invited(memory, [ANN, BEN, CY]);
    expect((await move(id, "accept", BEN)).session.state.phase).toBe("invited");
    expect((await move(id, "accept", BEN)).type).toBe("refuse");
    expect((await move(id, "accept", CY)).session.state).toMatchObject({
      phase: "playing",
      board: { points: [0, 0, 0] },
    });
    expect(await rows("session_players")).toHaveLength(3);
  });

  test("a race goes on after one forfeit, and its boards go with it", async () => {
    const { play, signal, update, outcomes, rows, startBoard } = await racing(higher, [
      ANN,
      BEN,
      CY,
    ]);
    await play(0, guess(true));
    await signal({ type: "forfeit", seat: 0 });
    expect(await outcomes()).toEqual([]);
    await play(1, guess(false));
    await play(2, guess(true));
    await play(2, guess(false));
    await update();
    expect(await outcomes()).toEqual(["lost 1", "lost 0", "won 1"]);
    expect((await rows("sessions")).filter(({ tag }) => tag === "higher")).toEqual([]);
    expect(await startBoard(0)).toEqual({ type: "reject", reason: "over" });
  });
});

test("a forfeit stores the scores of that very moment", async () => {
  const { play, signal, outcomes } = await racing(higher, [ANN, BEN]);
  await play(0, guess(true));
  await signal({ type: "forfeit", seat: 1 });
  expect(await outcomes()).toEqual(["won 1", "lost 0"]);
});

test("where the lowest score wins, a player who never clicks loses", async () => {
  const untimed = {
    ...glimpse,
    turns: undefined,
    animation: undefined,
    play: (state, input) => ({ ...glimpse.play(state, input), frames: undefined }),
  };
  const { play, update, outcomes } = await racing(untimed, [ANN, BEN]);
  for (let round = 0; round < 4; round++)
    await play(0, ({ numbers }) => `pick:${(numbers[round] % 4) + 1}`);
  await update(5 * MINUTE);
  expect(await outcomes()).toEqual(["won 4", "lost 0"]);
});
