import { expect, test } from "vitest";
import { idOfAction } from "../../playground/simulated/faces.ts";
import { countRelays, findLongestTune } from "../../src/features/relay/records.ts";
import { block } from "../../src/features/results/blocks.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { deleteData, tablesHolding } from "../support/traces.ts";
import { isEdit } from "./plays.ts";
import { pressPads, readSeats, relayLobby, startedRelay } from "./relaying.ts";
import { startWorld } from "./world.ts";

const listLights = (board, from = 0) =>
  board.frames.slice(from).flatMap(({ text }) => /\w+ · \d+ of \d+/.exec(text) ?? []);

/** Ben wins with four colours, after Cy's time-out and Ann's wrong colour. */
async function playToTheEnd({ world, board, ann, ben }) {
  await pressPads(ann, board, "red");
  await pressPads(ben, board, "red red");
  await world.passUntil(board, "Cy · out");
  await pressPads(ann, board, "red red blue");
  await pressPads(ben, board, "red red blue green");
  await pressPads(ann, board, "red yellow");
}

test("each press lights its pad and moves the counter, with no edit and no sight of the tune", async () => {
  const { world, board, ann, ben, cy } = await startedRelay();
  expect(readSeats(board)).toEqual(["Ann · playing", "Ben · next", "Cy"]);
  await pressPads(ann, board, "red");
  await pressPads(ben, board, "red red");
  await pressPads(cy, board, "red red");
  expect(board.text).toContain("Now add a colour.");
  await pressPads(cy, board, "blue");
  expect(listLights(board)).toEqual([
    "Red · 1 of 1",
    "Red · 1 of 2",
    "Red · 2 of 2",
    "Red · 1 of 3",
    "Red · 2 of 3",
    "Blue · 3 of 3",
  ]);
  expect(board.buttons.filter(({ emoji }) => emoji === "💡")).toMatchObject([{ label: "Blue" }]);
  expect(board.text).not.toContain("Red");
  expect(world.discord.requests.filter(isEdit)).toEqual([]);

  await pressPads(ann, board, "red green");
  expect(readSeats(board)).toEqual(["Ann · out", "Ben · playing", "Cy · next"]);
  expect(board.text).not.toMatch(/Red|Green|Blue/);
  await pressPads(ben, board, "red red blue blue");
  await pressPads(cy, board, "red red blue blue green");
  expect(readSeats(board)).toEqual(["Ann · out", "Ben · playing", "Cy · next"]);
});

test("a turn's first press has ten seconds, and each later one five", async () => {
  const { world, board, ann, ben } = await startedRelay();
  await world.pass(9.8 * SECOND);
  await pressPads(ann, board, "red");
  await pressPads(ben, board, "red");
  await world.pass(5 * SECOND);
  expect(readSeats(board)[1]).toBe("Ben · playing");
  await world.pass(1.1 * SECOND);
  expect(readSeats(board)).toEqual(["Ann · next", "Ben · out", "Cy · playing"]);
  await world.pass(10 * SECOND);
  expect(board.text).not.toContain("wins");
  await world.pass(1.1 * SECOND);
  expect(board.text).toContain("Ann wins!");
});

test("a press out of turn gets a private line, and changes nothing even in the grace second", async () => {
  const { world, board, ben } = await startedRelay();
  const [before] = await world.sessions();
  const stranger = await pressPads(world.addPlayer("Dot"), board, "red");
  expect(stranger.message.text).toContain("someone else's");
  await world.pass(10.2 * SECOND);
  const { message } = await pressPads(ben, board, "red");
  expect(message.private).toBe(true);
  expect(message.text).toContain("not your turn");
  expect(await world.sessions()).toEqual([before]);
});

test("the ending names the winner, shows the tune, keeps the record and has a review", async () => {
  const relay = await startedRelay();
  const { world, board, ann, ben, cy } = relay;
  await playToTheEnd(relay);
  expect(board.text).toMatch(/Ben wins!.*Ann: wrong colour.*Cy: out of time/s);
  expect(board.text).toMatch(/4 colours.*Red.*Red.*Blue.*Green.*longest tune!/s);
  const scope = world.guild.id;
  expect(await countRelays(world.db, { player: ben.id, scope })).toEqual({ played: 1, won: 1 });
  expect(await countRelays(world.db, { player: cy.id })).toEqual({ played: 1, won: 0 });
  expect(await findLongestTune(world.services.store.db, scope)).toEqual({ score: 4, name: "Ben" });

  const review = (await ann.click(board, "Review")).message;
  expect(review.text).toMatch(
    /Relay · 3 colours · Lost.*Move 6.*Red was due, and you pressed Yellow/s,
  );
  expect(review.text).not.toContain("Time ran out");
  await ann.click(review, "Move 6");
  expect(review.text).toContain("Move 6 of 6");
  expect((await cy.click(board, "Review")).message.text).toMatch(/Move 3.*Time ran out/);

  const again = (await cy.click(board, "Rematch")).message;
  expect((await ann.click(board, "Rematch")).message.text).toContain("You have joined");
  expect(again.text).toContain("Cy, Ann");
  const moved = (await ann.command("simon", { mode: "relay" })).message;
  expect(again.text).toContain("moved");
  await cy.click(moved, "Start");
  await pressPads(cy, moved, "red");
  await pressPads(ann, moved, "blue");
  expect(moved.text).toMatch(/Cy wins!.*in this server:\*\* 4 colours/s);

  await block(world.db, scope, ben.id);
  expect(await findLongestTune(world.db, scope)).toEqual({ score: 3, name: "Ann" });
});

test("a relay in which no one presses counts for no one", async () => {
  const { world, board } = await startedRelay();
  await world.passUntil(board, "no one wins");
  expect([await world.results(), await world.sessions()]).toEqual([[], []]);
  expect(board.buttons.map(({ label }) => label)).toEqual(["Rematch"]);
});

test("the lobby takes eight, waits two minutes for its host, and lapses", async () => {
  const { world, board, ann, ben } = await relayLobby();
  await ben.click(board, "Join");
  for (const name of ["D", "E", "F", "G", "H"]) await world.addPlayer(name).click(board, "Join");
  expect((await world.addPlayer("I").click(board, "Join")).message.text).toContain("full");
  expect((await ben.click(board, "Start")).message.text).toContain("Only the host");
  await world.pass(2 * MINUTE);
  await ben.click(board, "Start");
  expect(readSeats(board).slice(0, 3)).toEqual(["Ben · playing", "Ann · next", "Cy"]);
  expect((await ann.command("simon", { mode: "relay" })).message.text).toContain("has begun");

  const elsewhere = ann.in(world.guild.addTextChannel("other"));
  const lonely = (await elsewhere.command("party", { game: "simon", mode: "relay" })).message;
  expect((await elsewhere.click(lonely, "Start")).message.text).toContain("second player");
  await world.restart(60 * MINUTE);
  await world.pass(9 * MINUTE);
  await elsewhere.click(lonely, "Join");
  await world.passUntil(lonely, "never began");
});

test("a relay is refused where it cannot be seen, and with options that it cannot meet", async () => {
  const { ann, ben } = await startWorld();
  const answer = async (player, name, options) =>
    (await player.command(name, { mode: "relay", ...options })).message.text;
  expect(await answer(ann.inBotDm(), "simon", {})).toContain("No one else would see");
  expect(await answer(ann, "simon", { opponent: ben })).toContain("with `opponent`");
  expect(await answer(ann, "simon", { private: true })).toContain("with `private`");
  expect(await answer(ann, "party", { game: "memory" })).toContain("Memory cannot be played");
});

test("a blocked member cannot open or join a relay, and gets no seat", async () => {
  const { world, board, ann, ben } = await relayLobby();
  const dot = world.addPlayer("Dot");
  for (const { id } of [ben, dot]) await block(world.db, world.guild.id, id);
  expect((await dot.click(board, "Join")).message.text).toContain("blocked");
  expect((await dot.command("simon", { mode: "relay" })).message.text).toContain("blocked");
  await ann.click(board, "Start");
  expect(readSeats(board)).toEqual(["Ann · playing", "Cy · next"]);
});

test("after a restart no one is out, and the tune is played back once", async () => {
  const { world, board, ann, ben, cy } = await startedRelay();
  await pressPads(ann, board, "red");
  await pressPads(ben, board, "red blue");
  await pressPads(cy, board, "red");
  await world.restart(5 * MINUTE);
  await world.pass(MINUTE);
  const from = board.frames.length;
  await pressPads(ann, board, "green");
  await world.passUntil(board, "Repeat the tune");
  expect(listLights(board, from)).toEqual(["Red · 1 of 2", "Blue · 2 of 2"]);
  await pressPads(cy, board, "red blue green");
  await pressPads(ann, board, "blue");
  await pressPads(ben, board, "blue");
  expect((await cy.click(board, "Review")).message.text).toContain("3 colours · Won");
});

test("a throttled playback waits, and never writes the tune out", async () => {
  const { world, board, ann, ben } = await startedRelay();
  await pressPads(ann, board, "red");
  await pressPads(ben, board, "red blue");
  await world.restart();
  world.discord.faults.once({ kind: "rate-limit", retryAfterMs: 1500 }, isEdit);
  const since = world.clock.now();
  const from = board.frames.length;
  await pressPads(ben, board, "green");
  await world.passUntil(board, "Repeat the tune");
  expect(world.clock.now() - since).toBeGreaterThan(3.5 * SECOND);
  expect(listLights(board, from)).toEqual(["Red · 1 of 2", "Blue · 2 of 2"]);
  expect(readSeats(board)[2]).toBe("Cy · playing");
});

test("a double tap on Start or on the added colour plays once", async () => {
  const { world, board, ann } = await relayLobby();
  const start = board.button("Start").customId;
  await Promise.all([ann.forceClick(board, start), ann.forceClick(board, start)]);
  await world.settle();
  const red = idOfAction(board.buttons, "red");
  await Promise.all([ann.forceClick(board, red), ann.forceClick(board, red)]);
  await world.settle();
  expect(await world.stateOf(board)).toMatchObject({ board: { sequence: ["red"], seat: 1 } });
  await world.passUntil(board, "Ben · out", 12 * SECOND);
});

test("a player who deletes their data is removed, and the others go on when they are ready", async () => {
  const { world, board, ann, ben, cy } = await startedRelay();
  await pressPads(ann, board, "red");
  await deleteData(ben);
  expect(await tablesHolding(world, ben.id, '"Ben')).toEqual([]);
  await world.pass(MINUTE);
  expect(readSeats(board)).toEqual(["Ann · next", "Cy · playing"]);
  await pressPads(ann, board, "blue");
  await world.passUntil(board, "Repeat the tune");
  await pressPads(cy, board, "red green");
  await pressPads(ann, board, "green");
  expect((await cy.click(board, "Review")).message.text).toContain("2 colours · Won");
});
