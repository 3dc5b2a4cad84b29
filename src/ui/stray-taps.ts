// The second tap of a double tap often lands on the next screen. A guarded button ignores it.
// The mark is the button's numeric id, which Discord sends back with every click. So the guard
// holds across a restart, provided that Discord says when the message last changed.

import { crc32 } from "node:zlib";
import { ComponentType } from "discord-api-types/v10";
import { SECOND } from "../lib/clock.ts";

/** How long a guarded button ignores presses, from when Discord accepted its screen. */
export const GUARD_MS = 1 * SECOND;

/** Discord's own ids count up from 1, and no id may reach 2³¹. */
const FIRST_GUARDED_ID = 2 ** 30;

interface Component {
  type: ComponentType;
  id?: number;
  custom_id?: string;
  components?: readonly Component[];
  accessory?: Component;
}

/** Ids must differ within a message, as its `custom_id`s do. */
export const guardedId = (customId: string): number =>
  FIRST_GUARDED_ID + (crc32(customId) % FIRST_GUARDED_ID);

export const isGuarded = ({ id = 0 }: { id?: number }): boolean => id >= FIRST_GUARDED_ID;

/** Guards every button of a screen that was just drawn. */
export function guardButtons(blocks: readonly Component[]): void {
  for (const button of listButtons(blocks)) button.id = guardedId(button.custom_id ?? "");
}

/** `shownForMs` is by Discord's clock, so the bot's own latency does not shorten the guard. */
export function isStrayTap(
  message: { components?: Component[] },
  customId: string,
  shownForMs: number,
): boolean {
  if (shownForMs >= GUARD_MS) return false;
  return listButtons(message.components ?? []).some(
    (button) => button.custom_id === customId && isGuarded(button),
  );
}

function listButtons(components: readonly Component[], found: Component[] = []): Component[] {
  for (const component of components) {
    if (component.type === ComponentType.Button && component.custom_id) found.push(component);
    if (component.components) listButtons(component.components, found);
    if (component.accessory) listButtons([component.accessory], found);
  }
  return found;
}
