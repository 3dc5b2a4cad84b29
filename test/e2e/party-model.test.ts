import fc from "fast-check";
import { expect, test } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import { block } from "../../src/features/results/blocks.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { SEEDED } from "../support/games.ts";
import { deleteData, tablesHolding } from "../support/traces.ts";
import { tryPair } from "./partying.ts";
import { startWorld, type World } from "./world.ts";

const ROUND_MS = 3 * MINUTE;
/** A restart gives a round at least 30 s, and adds up to 5 s to a longer one. */
const MOST_ADDED_BY_RESTART = 30 * SECOND;

interface Guest {
  player: Player;
  isIn: boolean;
  isBlocked: boolean;
  points: number;
  /** The rounds that count in /stats. */
  rounds: number;
  /** Their part in the running round. */
  seat?: { tries: number; isDone: boolean; hasForfeited: boolean };
}

/** A real party of Concentration, beside a model of who is in it and what each has played. */
class Evening {
  phase = "lobby";
  /** How long the bot has been up in this phase, and how often it has restarted. */
  since: number;
  restarts = 0;

  constructor(
    readonly world: World,
    readonly party: Message,
    readonly guests: Guest[],
  ) {
    this.since = world.clock.now();
  }

  get present() {
    return this.guests.filter(({ isIn }) => isIn);
  }

  async stored() {
    return this.world.services.sessions.find("key", `party:${this.party.channel.id}`);
  }

  remove(guest: Guest) {
    if (guest.isIn && guest.seat && !guest.seat.isDone)
      Object.assign(guest.seat, { isDone: true, hasForfeited: true });
    guest.isIn = false;
  }

  /** Any press by a blocked member is refused, and takes them out. */
  async press(guest: Guest, button: string) {
    if (!this.party.button(button)) return undefined;
    const { message } = await guest.player.click(this.party, button);
    if (!guest.isBlocked || button === "Leave") return message;
    expect(message.text).toContain("blocked");
    this.remove(guest);
    return undefined;
  }

  async join(guest: Guest) {
    if (await this.press(guest, "Join")) guest.isIn = true;
  }

  async leave(guest: Guest) {
    await this.press(guest, "Leave");
    this.remove(guest);
  }

  /** Presses Start or Next round. Nobody is kept waiting by a host for more than two minutes. */
  async goAhead(guest: Guest) {
    const [button, next] =
      this.phase === "lobby" ? ["Start", "countdown"] : ["Next round", "lobby"];
    const { host, waitingSince } = (await this.stored()).state;
    const mayLead = host === guest.player.id || this.world.clock.now() - waitingSince > 2 * MINUTE;
    if (!(await this.press(guest, button))) return;
    for (const other of this.guests) if (other.isBlocked) this.remove(other);
    if (guest.isIn && mayLead && (button !== "Start" || this.present.length >= 2))
      expect((await this.stored()).state).toMatchObject({ phase: next, host: guest.player.id });
  }

  /** A player has one board a round, and it always comes back as they left it. */
  async openBoard(guest: Guest) {
    if (this.phase !== "playing") return undefined;
    const board = await this.press(guest, "My board");
    if (!board) return undefined;
    const isPlaying = guest.isIn && guest.seat?.isDone === false;
    expect(board.button("Quit") !== undefined).toBe(isPlaying);
    if (!isPlaying) return undefined;
    expect(await this.world.stateOf(board)).toMatchObject({ tries: guest.seat.tries });
    return board;
  }

  async play(guest: Guest) {
    const board = await this.openBoard(guest);
    if (!board) return;
    await tryPair(this.world, guest.player, board);
    guest.seat.tries++;
    guest.seat.isDone = !board.button("Quit");
  }

  async quit(guest: Guest) {
    const board = await this.openBoard(guest);
    if (!board) return;
    await guest.player.click(board, "Quit");
    guest.seat.isDone = true;
  }

  async block(guest: Guest) {
    await block(this.world.db, this.world.guild.id, guest.player.id);
    guest.isBlocked = true;
  }

  async erase(guest: Guest) {
    await deleteData(guest.player);
    Object.assign(guest, { isIn: false, points: 0, rounds: 0, seat: undefined });
    expect(await tablesHolding(this.world, guest.player.id)).toEqual([]);
  }

  async restart() {
    await this.world.restart(20 * MINUTE);
    this.since += 20 * MINUTE;
    this.restarts++;
  }

  async wait(_: Guest, seconds: number) {
    for (let left = seconds; left > 0 && (await this.check()); left -= 20)
      await this.world.pass(Math.min(left, 20) * SECOND);
  }

  /** Compares the party with the model, and says whether it goes on. */
  async check() {
    // This lets a countdown end and the message catch up, so that no action meets either.
    await this.world.pass(6 * SECOND);
    const state = (await this.stored())?.state;
    if (!state) {
      const hasLapsed = this.world.clock.now() - this.since >= 10 * MINUTE;
      expect([this.present.length === 0 || hasLapsed, this.party.buttons]).toEqual([true, []]);
      return false;
    }
    const upMs = this.world.clock.now() - this.since;
    const isAllDone = this.guests.every(({ seat }) => !seat || seat.isDone);
    if (this.phase === "playing" && state.phase === "playing") {
      expect(isAllDone).toBe(false);
      expect(upMs).toBeLessThan(ROUND_MS + this.restarts * MOST_ADDED_BY_RESTART);
    } else if (this.phase === "playing") {
      expect(isAllDone || upMs > ROUND_MS - 7 * SECOND).toBe(true);
      this.endRound(state.members);
    } else if (state.phase === "playing") {
      for (const guest of this.present)
        guest.seat = { tries: 0, isDone: false, hasForfeited: false };
    }
    if (state.phase !== this.phase)
      Object.assign(this, { phase: state.phase, since: this.world.clock.now(), restarts: 0 });

    const ids = state.members.filter(({ hasLeft }) => !hasLeft).map(({ id }) => id);
    expect(ids.toSorted()).toEqual(this.present.map(({ player }) => player.id).sort());
    expect(ids).toContain(state.host);
    const shown = { lobby: "Start", playing: "My board", podium: "Next round" }[state.phase];
    expect(this.party.button(shown)).toBeDefined();
    const results = await this.world.results();
    for (const { player, points, rounds } of this.guests) {
      expect(state.members.find(({ id }) => id === player.id)?.points ?? 0).toBe(points);
      expect(results.filter((row) => row.player === player.id)).toHaveLength(rounds);
    }
    await this.checkWinners(state, results);
    return true;
  }

  /** Only a player who made a try and stayed earns points, and only a try makes the round count. */
  endRound(members) {
    for (const guest of this.guests.filter(({ seat }) => seat)) {
      const { gained } = members.find(({ id }) => id === guest.player.id).seat;
      expect(gained > 0).toBe(guest.seat.tries > 0 && !guest.seat.hasForfeited);
      guest.points += gained;
      if (guest.seat.tries > 0) guest.rounds++;
      guest.seat = undefined;
    }
  }

  async checkWinners({ phase, members }, results) {
    if (phase !== "podium") return;
    const { id } = await this.stored();
    for (const { name, seat } of members.filter((member) => member.seat)) {
      const hasWon = results.some((it) => it.id === `${id}.${seat.board}` && it.outcome === "won");
      // Someone else's deletion can promote a player on the podium, but results never change.
      if (hasWon) expect(this.party.text).toContain(`🥇 **${name}**`);
    }
  }
}

const WEIGHTS = {
  goAhead: 8,
  play: 8,
  join: 5,
  quit: 4,
  leave: 2,
  wait: 3,
  restart: 1,
  block: 1,
  erase: 1,
};

const ACTION = fc.record({
  name: fc.oneof(
    ...Object.entries(WEIGHTS).map(([name, weight]) => ({ arbitrary: fc.constant(name), weight })),
  ),
  who: fc.nat(3),
  seconds: fc.constantFrom(10, 60, 130, 200),
});

test("whatever its players do, a party keeps who is in it, one try each a round, and its time", async () => {
  const world = await startWorld();
  const phases = new Set<string>();
  let evenings = 0;
  const actions = fc.array(ACTION, { minLength: 25, maxLength: 30 });
  const property = fc.asyncProperty(actions, async (script) => {
    const channel = world.guild.addTextChannel(`party-${++evenings}`);
    const guests = ["Ada", "Bo", "Cai", "Dot"].map((name) => {
      const player = world.addPlayer(`${name}${evenings}`).in(channel);
      return { player, isIn: false, isBlocked: false, points: 0, rounds: 0 };
    });
    const { message } = await guests[0].player.command("party", { game: "concentration" });
    const evening = new Evening(world, message, guests);
    guests[0].isIn = true;
    for (const guest of guests.slice(1, 3)) await evening.join(guest);
    for (const { name, who, seconds } of script) {
      if (!(await evening.check())) return;
      phases.add(evening.phase);
      await evening[name](guests[who], seconds);
    }
    await evening.check();
  });
  await fc.assert(property, {
    ...SEEDED,
    numRuns: 6,
    endOnFailure: true,
  });
  expect([...phases].sort()).toEqual(["lobby", "playing", "podium"]);
});
