import { closest } from "./dom.ts";

/**
 * Arrow keys move the focus across a board's buttons, because Tab alone is too slow for a timed
 * game.
 */
export function moveFocusByArrows(event: KeyboardEvent): void {
  const from = closest(event, "[data-custom-id]");
  const board = from?.closest("article");
  if (!from || !board || !event.key.startsWith("Arrow") || event.altKey) return;
  event.preventDefault();
  const controls = [...board.querySelectorAll<HTMLElement>("[data-custom-id]")];
  const index = controls.indexOf(from);
  const targets: Record<string, () => HTMLElement | undefined> = {
    ArrowLeft: () => controls[index - 1],
    ArrowRight: () => controls[index + 1],
    ArrowUp: () => nearestOnNextLine(from, controls.slice(0, index).reverse()),
    ArrowDown: () => nearestOnNextLine(from, controls.slice(index + 1)),
  };
  targets[event.key]?.()?.focus();
}

function nearestOnNextLine(from: HTMLElement, onward: HTMLElement[]): HTMLElement | undefined {
  const top = (control: HTMLElement): number => control.getBoundingClientRect().top;
  const middle = (control: HTMLElement): number => {
    const { left, width } = control.getBoundingClientRect();
    return left + width / 2;
  };
  const distance = (control: HTMLElement): number => Math.abs(middle(control) - middle(from));
  const first = onward.find((control) => top(control) !== top(from));
  const line = onward.filter((control) => first && top(control) === top(first));
  return line.sort((one, other) => distance(one) - distance(other))[0];
}
