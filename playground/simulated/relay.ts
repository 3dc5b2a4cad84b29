import { randomBytes } from "node:crypto";
import { setTimeout as delay } from "node:timers/promises";
import { type Dice, dice, randomFrom } from "../../src/games/random.ts";
import { COLOURS } from "../../src/games/simon/rules.ts";
import type { Frame, Message, Player } from "../discord/index.ts";
import { idOfAction, inUnicode, textInUnicode } from "./faces.ts";

const THINK_MS = [700, 1400] as const;
const SLIP_PERCENT = 6;
const LIT = "💡";

/** What one frame of a relay's board tells, in any language. */
export interface RelayFrame {
  /** The name of the player to move. It is missing while the tune is played back. */
  turn?: string;
  /** How many colours that player has pressed. */
  pressed: number;
  /** The lit pad, and its place in the tune from 0. */
  light?: { colour: string; place: number };
}

const listNumbers = (text = ""): number[] => (text.match(/\d+/g) ?? []).map(Number);

export function readRelay({ text, buttons }: Pick<Frame, "text" | "buttons">): RelayFrame {
  const lines = textInUnicode(text);
  const turn = /^## ▶️ (.*)/m.exec(lines)?.[1];
  const colour = buttons.find((it) => inUnicode(it).emoji === LIT)?.customId.split(":")[4];
  if (!colour) return { turn, pressed: 0 };
  const counter = listNumbers(/^### (.*)/m.exec(lines)?.[1]);
  const [round] = listNumbers(buttons.find(({ disabled }) => disabled)?.label);
  const [position, total] = [Math.min(...counter), Math.max(...counter)];
  // A light from the turn before is counted out of one fewer.
  return { turn, pressed: total === round ? position : 0, light: { colour, place: position - 1 } };
}

/** A simulated player in one relay. It learns the tune from the lights, as a person does. */
export class RelayGuest {
  constructor(
    private readonly player: Player,
    private readonly board: Message,
    private readonly roll: Dice = dice(randomFrom(randomBytes(16))),
  ) {}

  /** Returns the bot's reason if it was turned away. */
  async join(): Promise<string | undefined> {
    const outcome = await this.player.click(this.board, this.#findControl("join") ?? "Join");
    if (!outcome.answered) return "The bot did not answer.";
    return outcome.kind === "replied" ? outcome.message.text : undefined;
  }

  /** Plays until the relay is over. It never keeps the process alive. */
  async stay(): Promise<void> {
    const isOn = (): boolean =>
      this.board.buttons.some(({ customId }) => /^(play|relay:join):/.test(customId));
    while (!this.board.deleted && isOn()) {
      const { frame } = this.board;
      await delay(this.roll.between(...THINK_MS), undefined, { ref: false });
      // The others need time to see the last light.
      if (this.board.frame === frame) await this.act();
    }
  }

  /** Takes one look, and presses at most one button. */
  async act(): Promise<void> {
    const { player, board, roll } = this;
    const leave = this.#findControl("leave");
    // Hosting is for people.
    if (leave && board.text.includes(`👑 ${player.name}`)) await player.click(board, leave);
    const { turn, pressed } = readRelay(board);
    if (turn !== player.name) return;
    const lights = board.frames.flatMap((frame) => readRelay(frame).light ?? []);
    const due = lights.findLast(({ place }) => place === pressed)?.colour;
    const slips = roll.between(1, 100) <= SLIP_PERCENT;
    await player.click(board, idOfAction(board.buttons, due && !slips ? due : roll.pick(COLOURS)));
  }

  #findControl(name: string): string | undefined {
    return this.board.buttons.find(({ customId }) => customId.startsWith(`relay:${name}:`))
      ?.customId;
  }
}
