import { setTimeout as delay } from "node:timers/promises";
import { GUARD_MS, isGuarded } from "../../src/ui/stray-taps.ts";
import type { Message } from "../discord/index.ts";

/** Where Discord marks no edit, the guard starts only when the bot hears that its edit was accepted. */
const MARGIN_MS = 300;

/** How much longer the bot would take a press of this button for a stray tap. */
export function guardTimeLeft(message: Message, name: string, now: number): number {
  const button = message.button(name);
  return button && isGuarded(button) ? Math.max(0, message.frame.at + GUARD_MS - now) : 0;
}

/** Waits in real time, as a person reads a new screen before pressing a button that ends something. */
export async function readBeforePressing(message: Message, name: string): Promise<void> {
  const left = guardTimeLeft(message, name, Date.now() - MARGIN_MS);
  if (left > 0) await delay(Math.min(left, GUARD_MS + MARGIN_MS));
}
