import { setTimeout as realDelay } from "node:timers/promises";
import { AudioPlayer, AudioPlayerStatus, getGroups } from "@discordjs/voice";
import { expect, onTestFinished, vi } from "vitest";
import type { Channel, Message, Player } from "../../../playground/discord/index.ts";
import { findNotes, type Note } from "../../../playground/voice/index.ts";
import type { Tone } from "../../../src/games/rules.ts";
import type { Colour, Simon } from "../../../src/games/simon/rules.ts";
import {
  BLUE,
  eventually,
  expectWhole,
  type FarEnd,
  GREEN,
  RED,
  startFarEnd,
  untilQuiet,
  YELLOW,
} from "../../support/notes.ts";
import { startWorld, type World } from "../world.ts";

export const PADS = { green: "Green", red: "Red", yellow: "Yellow", blue: "Blue" };
export const TONES = { green: GREEN, red: RED, yellow: YELLOW, blue: BLUE };
/** The bot plays a note only after it has sent this many frames of silence. */
const LEAD_IN_FRAMES = 11;
const TICK_MS = 100;

/** A world with a voice server, and Ann in its lounge. No test may send an unencrypted frame. */
export async function startVenue() {
  const farEnd = await startFarEnd();
  const world = await startWorld({ discord: { voice: farEnd.server } });
  const venue = new Venue(world, farEnd);
  onTestFinished(() => {
    vi.restoreAllMocks();
    expect(farEnd.server.unencrypted).toEqual([]);
  });
  world.ann.joinVoice(venue.lounge);
  return venue;
}

const udpSockets = () => process.getActiveResourcesInfo().filter((it) => it === "UDPWrap").length;

export class Venue {
  readonly lounge: Channel;
  readonly #players = vi.spyOn(AudioPlayer.prototype, "play").mock.contexts as AudioPlayer[];
  readonly #socketsAtRest = udpSockets();
  readonly #timersAtRest: number;
  #heard = 0;

  constructor(
    readonly world: World,
    private readonly farEnd: FarEnd,
  ) {
    this.lounge = world.guild.addVoiceChannel("Lounge");
    this.#timersAtRest = world.clock.timers;
  }

  get server() {
    return this.farEnd.server;
  }

  get frames() {
    return this.farEnd.frames;
  }

  /** The bot's seats and requests, as Discord sees them. */
  get voice() {
    return this.world.guild.voice;
  }

  /** Returns the board at its first "Watch…". */
  async start(options = {}, player = this.world.ann) {
    const { message } = await player.command("simon", options);
    await player.click(message, "Start New Game");
    return message;
  }

  /** Returns the board at "Your turn", with the first note heard and forgotten. */
  async startWithSound(options = {}, player = this.world.ann) {
    const board = await this.connecting(() => this.start(options, player));
    await this.world.passUntil(board, "Your turn");
    await this.hear();
    return board;
  }

  /** Does something that opens a connection, and waits until a note would be heard on it. */
  async connecting<T>(act: () => Promise<T>) {
    let from = Number.POSITIVE_INFINITY;
    const admit = this.server.admit.bind(this.server);
    const admitting = vi.spyOn(this.server, "admit").mockImplementation((seat) => {
      admitting.mockRestore();
      from = this.frames.length;
      return admit(seat);
    });
    const result = await act();
    await eventually(() => expect(this.frames.length - from).toBeGreaterThan(LEAD_IN_FRAMES));
    return result;
  }

  /** Waits for sound to come and go, and returns the notes since the last call. */
  async hear() {
    await untilQuiet(this.frames, this.#heard);
    const from = this.#heard;
    this.#heard = this.frames.length;
    return findNotes(this.frames.slice(from));
  }

  /** The next notes to arrive are these, each of them whole. */
  async expectToHear(...tones: Tone[]) {
    const notes: Note[] = [];
    while (notes.length < tones.length) notes.push(...(await this.hear()));
    expectWhole(notes, tones);
  }

  /** Holds back every key exchange until the function that it returns is called. */
  holdDave() {
    let release = () => {};
    this.server.faults.delayDaveUntil = new Promise((resolve) => {
      release = resolve;
    });
    return release;
  }

  /** Waits until the bot has stopped sending even silence. */
  untilStill() {
    return eventually(() => expect(this.#streaming).toBe(0));
  }

  get #streaming() {
    return this.#players.filter(({ state }) => state.status !== AudioPlayerStatus.Idle).length;
  }

  /** Moves the clock no faster than the audio runs, until the board shows this. */
  async inStepUntil(board: Message, expected: string) {
    await this.world.settle();
    while (!board.text.includes(expected)) {
      await realDelay(TICK_MS);
      await this.world.pass(TICK_MS);
    }
  }

  async sequence(board: Message) {
    return (await this.world.stateOf<Simon>(board)).sequence;
  }

  press(board: Message, colour: Colour, player = this.world.ann) {
    return player.click(board, PADS[colour]);
  }

  /** Repeats the sequence, without listening. Leaves the board at the next "Watch…". */
  async winRound(board: Message, player = this.world.ann) {
    await this.untilTurn(board);
    for (const colour of await this.sequence(board)) await this.press(board, colour, player);
  }

  async lose(board: Message, player: Player = this.world.ann) {
    await this.untilTurn(board);
    const [due] = await this.sequence(board);
    await this.press(board, due === "red" ? "blue" : "red", player);
    expect(board.text).toContain("Sorry, wrong colour.");
  }

  untilTurn(board: Message) {
    return this.world.passUntil(board, "Your turn");
  }

  /** The bot is out of voice, with no connection, socket or player left. */
  async expectGone() {
    await eventually(() => {
      expect(this.world.services.speaker.connections()).toBe(0);
      expect(this.voice.botChannel).toBeUndefined();
      expect(this.server.connections).toBe(0);
      expect([...getGroups().values()].filter((group) => group.size > 0)).toEqual([]);
      expect(udpSockets()).toBeLessThanOrEqual(this.#socketsAtRest);
      expect(this.#streaming).toBe(0);
    });
  }

  /** For when every game is over. */
  async expectNothingLeft() {
    await this.expectGone();
    expect(this.world.clock.timers).toBe(this.#timersAtRest);
  }
}
