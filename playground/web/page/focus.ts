const CONTROL = "[data-custom-id]";
const USABLE_IN_A_ROW = '.row > :not([aria-disabled="true"], .danger)';
/** A second press of Enter must never end a game or start one. */
const ENDS_OR_STARTS_A_GAME = /^(Quit|Exit|Play again|Rematch)\b/i;

const labelOf = (control: Element): string => control.querySelector(".label")?.textContent ?? "";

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
  const label = labelOf(control);
  const { length } = controls();
  const position = controls().indexOf(control);
  return () => {
    const now = controls();
    const likeliestFirst = [
      now.find((it) => it.dataset.customId === customId),
      now.length === length ? now[position] : undefined,
      now.find((it) => label !== "" && labelOf(it) === label),
      ...now.filter((it) => it.matches(USABLE_IN_A_ROW)),
    ];
    return likeliestFirst.find(
      (it) => it && (labelOf(it) === label || !ENDS_OR_STARTS_A_GAME.test(labelOf(it))),
    );
  };
}
