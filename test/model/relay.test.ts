import fc from "fast-check";
import { expect, test } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import { block } from "../../src/features/results/blocks.ts";
import { COLOURS } from "../../src/games/simon/rules.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { pressPads, readSeats } from "../e2e/relaying.ts";
import { startWorld, type World } from "../e2e/world.ts";
import { SEEDED } from "../support/games.ts";
import { deleteData, tablesHolding } from "../support/traces.ts";

interface Seat {
  player: Player;
  longest: number;
  isOut?: boolean;
}

/** A real relay, beside a model of its seats and its tune. */
class Model {
  tune: string[] = [];
  position = 0;
  /** No clock runs until someone presses a pad. */
  isStopped = false;
  turn: Seat;

  constructor(
    readonly world: World,
    readonly board: Message,
    public seats: Seat[],
  ) {
    this.turn = seats[0];
  }

  get isOver() {
    return this.seats.filter(({ isOut }) => !isOut).length === 1;
  }

  get next() {
    const from = this.seats.indexOf(this.turn) + 1;
    return [...this.seats.slice(from), ...this.seats].find(({ isOut }) => !isOut);
  }

  passTurn() {
    Object.assign(this, { turn: this.next, position: 0 });
  }

  /** The first press after a stop is no move. It plays the tune back, and the turn begins again. */
  async goOn(pick: number) {
    if (!this.isStopped) return;
    await this.world.pass(MINUTE);
    const from = this.board.frames.length;
    await pressPads(this.seats[pick % this.seats.length].player, this.board, "red");
    await this.world.passUntil(this.board, "## ▶️");
    const lights = this.board.frames
      .slice(from)
      .flatMap(({ text }) => /\w+(?= · \d)/.exec(text) ?? []);
    expect(lights.map((light) => light.toLowerCase())).toEqual(this.tune);
    Object.assign(this, { isStopped: false, position: 0 });
  }

  async press(pick: number) {
    await this.goOn(pick);
    const colour = this.tune[this.position] ?? COLOURS[pick];
    await pressPads(this.turn.player, this.board, colour);
    if (this.position++ < this.tune.length) return;
    this.turn.longest = this.tune.push(colour);
    this.passTurn();
  }

  async slip(pick: number) {
    await this.goOn(pick);
    const due = this.tune[this.position];
    if (!due) return;
    await pressPads(this.turn.player, this.board, due === "red" ? "blue" : "red");
    this.turn.isOut = true;
    this.passTurn();
  }

  async timeOut(pick: number) {
    await this.goOn(pick);
    await this.world.pass((this.position === 0 ? 11.1 : 6.1) * SECOND);
    this.turn.isOut = true;
    this.passTurn();
  }

  async pressOutOfTurn(pick: number) {
    await this.goOn(pick);
    const others = this.seats.filter((seat) => seat !== this.turn);
    const { message } = await pressPads(others[pick % others.length].player, this.board, "red");
    expect(message.text).toContain("not your turn");
  }

  async restart() {
    await this.world.restart(20 * MINUTE);
    this.isStopped = true;
  }

  /** Someone who is blocked in mid-game finishes that relay. */
  async block(pick: number) {
    await block(this.world.db, this.world.guild.id, this.seats[pick % this.seats.length].player.id);
  }

  async erase(pick: number) {
    const seat = this.seats[pick % this.seats.length];
    // Confirming takes a few seconds, which a fresh turn has.
    if (!this.isStopped) await this.restart().then(() => this.goOn(pick));
    await deleteData(seat.player);
    expect(await tablesHolding(this.world, seat.player.id)).toEqual([]);
    if (seat === this.turn) this.passTurn();
    this.seats = this.seats.filter((other) => other !== seat);
    this.isStopped = true;
  }

  async check() {
    const ids = this.seats.map(({ player }) => player.id);
    const results = (await this.world.results()).filter(({ player }) => ids.includes(player));
    const counts = this.isOver && this.tune.length > 0;
    expect(results).toHaveLength(counts ? ids.length : 0);
    if (!this.isOver) {
      const describe = (seat: Seat) =>
        seat.isOut
          ? " · out"
          : seat === this.turn
            ? " · playing"
            : seat === this.next
              ? " · next"
              : "";
      expect(readSeats(this.board)).toEqual(this.seats.map((it) => it.player.name + describe(it)));
    } else if (!counts) expect(this.board.text).toContain("no one wins");
    for (const { player, longest, isOut } of counts ? this.seats : []) {
      expect(this.board.text.includes(`${player.name} wins!`)).toBe(!isOut);
      expect(results.find((row) => row.player === player.id)).toMatchObject({
        slot: "relay",
        score: longest,
        outcome: isOut ? "lost" : "won",
      });
      if (!this.board.button("Review")) continue;
      const { message } = await player.click(this.board, "Review");
      expect(message.text).toContain(`Relay · ${longest} colour`);
    }
  }
}

const WEIGHTS = {
  press: 16,
  slip: 2,
  timeOut: 2,
  pressOutOfTurn: 2,
  restart: 1,
  block: 1,
  erase: 1,
};

const ACTION = fc.record({
  name: fc.oneof(
    ...Object.entries(WEIGHTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight })),
  ),
  pick: fc.nat(3),
});

test("whatever its players do, a relay keeps its order, its tune and its results", async () => {
  const world = await startWorld();
  const done = new Set<string>();
  let relays = 0;
  const scripts = fc.array(ACTION, { minLength: 25, maxLength: 30 });
  const property = fc.asyncProperty(
    fc.integer({ min: 3, max: 5 }),
    scripts,
    async (size, script) => {
      const channel = world.guild.addTextChannel(`relay-${++relays}`);
      const [host, barred, ...others] = ["Ada", "Bo", "Cai", "Dot", "Eve", "Fay"]
        .slice(0, size + 1)
        .map((name) => world.addPlayer(`${name}${relays}`).in(channel));
      const { message } = await host.command("simon", { mode: "relay" });
      for (const player of [barred, ...others]) await player.click(message, "Join");
      await block(world.db, world.guild.id, barred.id);
      await host.click(message, "Start");
      const seats = [host, ...others].map((player) => ({ player, longest: 0 }));
      const model = new Model(world, message, seats);
      for (const { name, pick } of script) {
        if (model.isOver) break;
        await model[name](pick);
        await model.check();
        done.add(name);
      }
      while (!model.isOver) await model.timeOut(0);
      await model.check();
    },
  );
  await fc.assert(property, { ...SEEDED, numRuns: 5, endOnFailure: true });
  expect([...done].sort()).toEqual(Object.keys(WEIGHTS).sort());
  expect(await world.sessions()).toEqual([]);
});
