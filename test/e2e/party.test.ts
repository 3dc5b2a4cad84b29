import { expect, test } from "vitest";
import { block } from "../../src/features/results/blocks.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { findPairs, linesOf, lobby, started, tryPair } from "./partying.ts";
import { isEdit, repeatRounds, scoreGems, wrongPad } from "./plays.ts";
import { startWorld } from "./world.ts";

test("an evening: one deal, ties split by time, a podium, another game, points and /stats", async () => {
  const { world, party, boards, ann, ben, cy } = await started();
  const deals = await Promise.all([...boards.values()].map((board) => world.stateOf(board)));
  expect(deals).toEqual([deals[0], deals[0], deals[0]]);
  expect([...boards.values()].map((board) => board.private)).toEqual([true, true, true]);

  await findPairs(world, ben, boards.get(ben));
  await tryPair(world, ann, boards.get(ann));
  await world.pass(5000);
  expect(linesOf(party).join("\n")).toMatch(
    /Ben.*finished.*\n.*Ann.*of 5 · 1 try\n.*Cy.*no move yet/,
  );
  await findPairs(world, ann, boards.get(ann));
  await cy.click(boards.get(cy), "Quit");
  await world.passUntil(party, "The round is over", 3000);
  expect(linesOf(party).join("\n")).toMatch(
    /🥇 ..Ben.* in .* s\n🥈 ..Ann.* in .* s\n.*Cy.*did not play$/,
  );

  expect(party.text).toContain("Ben **3** (+3), Ann **2** (+2)\n");

  await ann.click(party, "Next round");
  const di = world.addPlayer("Di");
  boards.set(di, (await di.click(party, "Join")).message);
  await ann.select(party, "Simon · Lights");
  await ann.click(party, "Start");
  await world.passUntil(party, /Round 2\n..Simon.*\nTime limit: 5 min/);
  await repeatRounds(world, ann, boards.get(ann), 1).then(async () =>
    ann.click(boards.get(ann), await wrongPad(world, boards.get(ann))),
  );
  await world.passUntil(party, "The round is over", 20_000);
  expect(party.text).toContain("Ann **6** (+4), Ben **3**\n");
  expect(party.text).toMatch(/Di.*did not play/);
  expect((await ann.command("stats")).message.text).toContain("2 rounds played · 1 won");

  await ann.click(party, "End party");
  expect([party.text, party.buttons]).toEqual([expect.stringContaining("🏆 Ann **6**"), []]);
  expect(await world.sessions()).toEqual([]);
  expect(await world.results()).toHaveLength(3);
});

test("a round ends at its limit with the scores as they stand, and an idle host loses the role", async () => {
  const { world, party, boards, ann, ben } = await started({ game: "match3", mode: "puzzle" });
  const score = await scoreGems(world, ben, boards.get(ben));
  await world.pass(4.5 * MINUTE);
  expect(party.text).toContain("Time limit");
  await world.passUntil(party, "The round is over", 0.5 * MINUTE);
  expect(party.text).toContain("Host: Ben");
  const review = (await ben.click(boards.get(ben), "Review")).message;
  await review.shows(/Party/);
  expect([boards.get(ann).text, boards.get(ann).buttons]).toEqual([
    expect.stringContaining("round is over"),
    [],
  ]);
  expect((await world.results()).filter(({ outcome }) => outcome === "won")).toMatchObject([
    { player: ben.id, score, slot: "party", variant: "puzzle", sort: null },
  ]);
  expect((await ann.click(party, "Next round")).message.text).toContain("Only the host");
  await world.pass(2 * MINUTE);
  expect((await ann.click(party, "Next round")).frame.text).toContain("Host: Ann");
});

test("25 players fit a message whatever their names, and it is edited at most once in 2 s", async () => {
  const { world, party, boards, ann } = await lobby({ game: "memory" }, { art: true });
  for (let guest = 0; guest < 22; guest++) {
    const player = world.addPlayer((guest % 2 ? "🦊" : "*_").repeat(16));
    boards.set(player, (await player.click(party, "Join")).message);
  }
  expect((await world.addPlayer("Late").click(party, "Join")).message.text).toContain("full");
  boards.set(ann, (await ann.click(party, "Start")).message);
  for (const round of [1, 2]) {
    await world.passUntil(party, "Time limit");
    for (const [player, board] of boards) await player.click(board, board.buttons[0].customId);
    await world.passUntil(party, "The round is over");
    expect(linesOf(party)).toHaveLength(25);
    if (round === 2) break;
    const gaps = party.frames.slice(1).map(({ at }, index) => at - party.frames[index].at);
    expect(Math.min(...gaps)).toBeGreaterThanOrEqual(2000);
    await ann.click(party, "Next round");
    await ann.click(party, "Start");
  }
  expect(world.discord.requests.filter(({ status }) => status === 429)).toEqual([]);
}, 60_000);

test("a move costs one request, and the standings show nothing of the deal", async () => {
  const { world, party, boards, ben } = await started({ game: "memory" });
  world.discord.clearLogs();
  await tryPair(world, ben, boards.get(ben));
  expect(world.discord.requests).toHaveLength(2);
  await world.pass(MINUTE);
  expect(world.discord.requests.filter(isEdit)).toHaveLength(1);
  expect(party.text).not.toMatch(/Fox|Panda|Whale|Lemon|Grapes|Tulip|Rocket|Dice/);
});

test("only the host starts, with a second player, and a leaving host is replaced", async () => {
  const { world, party, boards, ann, ben, cy } = await lobby();
  expect((await ben.click(party, "Start")).message.text).toContain("Only the host");
  expect((await ben.select(party, "Concentration")).message.text).toContain("Only the host");
  await ann.click(party, "Leave");
  await cy.click(party, "Leave");
  expect(boards.get(cy).text).toContain("You have left");
  await world.passUntil(party, /1 of 25[\s\S]*Host: Ben/, 3000);
  expect((await ben.click(party, "Start")).message.text).toContain("second player");
  await ben.click(party, "Leave");
  await world.passUntil(party, "Everyone has left", 3000);
  expect(await world.sessions()).toEqual([]);
});

test("leaving in mid-round forfeits that round alone, and a latecomer waits for the next", async () => {
  const { world, party, boards, ann, ben, cy } = await started();
  await cy.click(party, "Leave");
  expect(boards.get(cy).buttons).toEqual([]);
  for (const player of [cy, world.addPlayer("Di")])
    expect((await player.click(party, "Join")).message.text).toContain("next round");
  for (const player of [ann, ben]) await findPairs(world, player, boards.get(player));
  await world.passUntil(party, /round is over[\s\S]*Cy.. · left/, 3000);
  expect((await ann.click(party, "Next round")).frame.text).toContain("4 of 25");
});

test("a dismissed board comes back with one press, as it stood", async () => {
  const { world, party, boards, ben } = await started();
  await tryPair(world, ben, boards.get(ben));
  const state = await world.stateOf(boards.get(ben));
  boards.get(ben).delete();
  expect(await world.stateOf((await ben.click(party, "My board")).message)).toEqual(state);
});

test("a message older than 15 minutes gets no board, and that player's clock waits for My board", async () => {
  const { world, party, boards, ann, ben } = await lobby({ game: "match3" });
  await world.pass(9 * MINUTE);
  await world.addPlayer("Di").click(party, "Join");
  await world.pass(9 * MINUTE);
  await ann.click(party, "Start");
  await world.passUntil(party, "Time limit");
  await world.pass(MINUTE);
  expect(boards.get(ben).text).toContain("You are in");
  expect((await ben.click(boards.get(ben), "My board")).frame.text).toContain("3:00");
});

test("an unstarted lobby lapses, and leaves nothing behind", async () => {
  const { world, party, boards, ben } = await lobby();
  await world.passUntil(party, "It has lapsed", 11 * MINUTE);
  expect([party.buttons, boards.get(ben).buttons, await world.sessions()]).toEqual([[], [], []]);
});

test("a channel has one party: /party invites others to it, and brings it back for its players", async () => {
  const { world, party, ben } = await lobby();
  const di = world.addPlayer("Di");
  await di.click((await di.command("party", { game: "simon" })).message, "Join");
  party.delete();
  expect((await ben.command("party", { game: "simon" })).message.text).toMatch(
    /Concentration[\s\S]*4 of 25/,
  );
});

test("blocked members, a DM and another game's option are refused by their cause", async () => {
  const world = await startWorld();
  const { ann, ben } = world;
  const said = async (outcome) => (await outcome).message.text;
  expect(await said(ann.command("party", { game: "simon", kinds: 7 }))).toContain("`kinds:7`");
  expect(await said(ann.inBotDm().command("party", { game: "simon" }))).toContain("this DM");
  await block(world.db, world.guild.id, ben.id);
  expect(await said(ben.command("party", { game: "simon" }))).toContain("blocked");
  const { message } = await ann.command("party", { game: "memory", mode: "classic" });
  expect(message.text).toContain("Classic");
  expect(await said(ben.click(message, "Join"))).toContain("blocked");
});
