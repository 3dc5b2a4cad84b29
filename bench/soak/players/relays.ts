import type { LocalDiscord, Message } from "../../../playground/discord/index.ts";
import { idOfAction } from "../../../playground/simulated/faces.ts";
import { readRelay } from "../../../playground/simulated/relay.ts";
import { SECOND } from "../../../src/lib/clock.ts";
import { luckFor } from "../luck.ts";
import { type Venue, Visitor } from "./visitor.ts";

const PLAYERS_A_RELAY = 3;
const COLOURS = ["green", "red", "yellow", "blue"];
const PERCENT = { slip: 15, outOfTurn: 5, nap: 2, rematch: 50 };
/** Playback that stands still this long has lost its bot, and a press brings it back. */
const STALLED_SHOW = 3 * SECOND;
const NAP = 12 * SECOND;
const SESSION_ID = /^(?:play:simon|relay:join|review:match):([^:]+)/;

/** All that the players have seen of one relay. */
interface Seen {
  tune: string[];
  /** Those who have pressed a colour that they knew to be wrong. */
  slipped: Set<string>;
  ending?: { winner?: string; length: number };
}

interface RelayResult {
  id: string;
  slot: string;
  player: string;
  outcome: string;
  score: number;
}

/** Teams that play relays, each in a server of its own, and the checks of what they see. */
export class Relays {
  readonly #teams: [Visitor, ...Visitor[]][];
  readonly #seen = new Map<string, Seen>();
  readonly #onMessage = new WeakMap<Message, Seen>();

  constructor(
    discord: LocalDiscord,
    private readonly venue: Venue,
    teams: number,
    seed: number,
  ) {
    this.#teams = Array.from({ length: teams }, (_, team) => {
      const guild = discord.addGuild(`Relay server ${team + 1}`);
      const add = (seat: number): Visitor => {
        const name = `R${team * PLAYERS_A_RELAY + seat + 1}`;
        return new Visitor(guild.addPlayer(name), guild, luckFor(seed, name), venue, false);
      };
      const host = add(0);
      if (team === 0) host.player.joinVoice(guild.addVoiceChannel("Lounge"));
      return [host, ...Array.from({ length: PLAYERS_A_RELAY - 1 }, (_, seat) => add(seat + 1))];
    });
    discord.events.on("message", (message, change) => {
      if (change !== "deleted" && !message.private && /^.*Simon relay/.test(message.text))
        this.#check(message);
    });
  }

  get boards(): Message[] {
    return this.#teams.flatMap(([host]) => host.board ?? []);
  }

  /** Settles once the venue has closed and every team has stopped. */
  async play(): Promise<void> {
    await Promise.all(this.#teams.map((team) => this.#playAll(team)));
  }

  /** Every ending that was seen has its results, and every relay with results has one winner. */
  audit(results: readonly RelayResult[]): void {
    const { report } = this.venue;
    const names = new Map(this.#teams.flat().map(({ player, name }) => [player.id, name]));
    const stored = results.filter(({ slot }) => slot === "relay");
    const findRelay = ({ id }: RelayResult): string => id.split(".")[0] ?? "";
    for (const id of new Set([...this.#seen.keys(), ...stored.map(findRelay)])) {
      const seen = this.#seen.get(id);
      const rows = stored.filter((row) => findRelay(row) === id);
      const winners = rows.filter(({ outcome }) => outcome === "won");
      const length = Math.max(0, ...rows.map(({ score }) => score));
      const isWhole = rows.length === 0 || (winners.length === 1 && rows.length > 1);
      const agrees = seen?.ending
        ? seen.ending.winner === names.get(winners[0]?.player ?? "") &&
          (rows.length === 0 || seen.ending.length === length)
        : seen !== undefined && (rows.length === 0 || length >= seen.tune.length);
      report.count("database: relay results matched", rows.length);
      if (!isWhole || !agrees)
        report.fail(
          "score",
          `Relay ${id} showed ${JSON.stringify(seen)} but stored ${JSON.stringify(rows)}`,
        );
    }
  }

  /** A colour of the tune never changes, and no one is put out for a right one. */
  #check(message: Message): void {
    const { report } = this.venue;
    const { text, buttons } = message;
    const id = buttons.map(({ customId }) => SESSION_ID.exec(customId)?.[1]).find(Boolean);
    if (id && !this.#seen.has(id)) this.#seen.set(id, { tune: [], slipped: new Set() });
    const seen = id ? this.#seen.get(id) : this.#onMessage.get(message);
    if (!seen) return;
    this.#onMessage.set(message, seen);
    const fail = (kind: "lost-move" | "extra-move"): void =>
      report.fail(kind, `A relay with the tune ${seen.tune} showed ${JSON.stringify(text)}`);

    const { light } = readRelay(message);
    if (light) {
      seen.tune[light.place] ??= light.colour;
      if (seen.tune[light.place] !== light.colour) fail("lost-move");
    }
    if (seen.ending || (buttons.length > 0 && !message.button("Rematch"))) return;
    const shown = text.match(/Green|Red|Yellow|Blue/g)?.map((it) => it.toLowerCase());
    const length = Number(/had \*\*(\d+)/.exec(text)?.[1] ?? 0);
    seen.ending = { winner: /(\w+) wins!/.exec(text)?.[1], length };
    if (seen.ending.winner) report.count("endings: relay");
    // A drawn board writes the tune in shapes alone.
    const differs = shown && seen.tune.some((colour, place) => colour !== shown[place]);
    if (length < seen.tune.length || differs) fail("lost-move");
    for (const [, name = ""] of text.matchAll(/(\w+): wrong colour/g))
      if (!seen.slipped.has(name)) fail("extra-move");
  }

  async #playAll(team: [Visitor, ...Visitor[]]): Promise<void> {
    const [host] = team;
    while (this.venue.hours !== "closed") {
      await host.think();
      const { board } = host;
      const isLost = !board || board.deleted || team.some(({ told }) => told.includes("is over"));
      const seen = isLost ? undefined : this.#onMessage.get(board);
      for (const visitor of team) visitor.turnTo(board);
      if (!board || !seen || seen.ending || board.buttons.length === 0) {
        if (host.closing) return;
        const isRematch = seen && board?.button("Rematch") && host.luck.chance(PERCENT.rematch);
        // The command also brings back a relay whose message was lost.
        await (isRematch ? host.click("Rematch") : host.command("simon", { mode: "relay" }));
      } else if (board.button("Start")) {
        const absent = team.find(({ name }) => !new RegExp(`${name}\\b`).test(board.text));
        await (absent ? absent.tap("Join") : host.tap("Start"));
      } else await this.#press(team, board, seen);
    }
    this.venue.report.fail("stuck", `${host.name} could not end a relay: ${host.board?.text}`);
  }

  async #press(team: [Visitor, ...Visitor[]], board: Message, seen: Seen): Promise<unknown> {
    const [{ luck, closing }] = team;
    const { report } = this.venue;
    const { turn, pressed } = readRelay(board);
    if (!turn && Date.now() - board.frame.at < STALLED_SHOW) return;
    if (!closing && luck.chance(PERCENT.nap)) return board.nextFrame(NAP).catch(() => undefined);
    const isOutOfTurn = luck.chance(PERCENT.outOfTurn);
    const mover = team.find(({ name }) => (name === turn) !== isOutOfTurn) ?? team[0];
    const due = seen.tune[pressed];
    const slips = closing || (pressed > 1 && luck.chance(PERCENT.slip));
    const colour = due && !slips ? due : luck.pick(COLOURS.filter((other) => other !== due));
    // The turn may pass to them while their press is on its way.
    if (slips || mover.name !== turn) seen.slipped.add(mover.name);
    const { kind } = await mover.click(idOfAction(board.buttons, colour));
    if (kind === "updated") report.count("moves: relay");
  }
}
