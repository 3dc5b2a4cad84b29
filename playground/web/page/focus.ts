import { closest } from "./dom.ts";

const CONTROL = "[data-custom-id]";
const USABLE_IN_A_ROW = '.row > :not([aria-disabled="true"], .danger)';
/** A second press of Enter must never end a game or start one. */
const ENDS_OR_STARTS_A_GAME = /^(Quit|Exit|Play again|Rematch)\b/i;

const readLabel = (control: Element): string => control.querySelector(".label")?.textContent ?? "";

/**
 * Notes where the keyboard's focus is among the messages, and returns a function that puts it back
 * after a redraw. The element itself is no guide, because a redraw reuses it for another button.
 */
export function markFocus(fallback: HTMLElement): () => void {
  const focused = document.activeElement;
  const article = focused?.closest("article");
  if (!(focused instanceof HTMLElement) || !article) return () => {};
  const successor = focused.matches(CONTROL)
    ? markControl(focused, article)
    : () => (focused.isConnected && !focused.matches(CONTROL) ? focused : undefined);
  return () => {
    const target = article.isConnected ? (successor() ?? article) : fallback;
    if (target !== document.activeElement) target.focus({ preventScroll: true });
  };
}

function markControl(control: HTMLElement, article: HTMLElement): () => HTMLElement | undefined {
  const controls = (): HTMLElement[] => [...article.querySelectorAll<HTMLElement>(CONTROL)];
  const { customId } = control.dataset;
  const label = readLabel(control);
  const { length } = controls();
  const position = controls().indexOf(control);
  return () => {
    const now = controls();
    const likeliestFirst = [
      now.find((it) => it.dataset.customId === customId),
      now.length === length ? now[position] : undefined,
      now.find((it) => label !== "" && readLabel(it) === label),
      ...now.filter((it) => it.matches(USABLE_IN_A_ROW)),
    ];
    return likeliestFirst.find(
      (it) => it && (readLabel(it) === label || !ENDS_OR_STARTS_A_GAME.test(readLabel(it))),
    );
  };
}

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
