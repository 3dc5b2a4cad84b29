const MS_PER_SECOND = 1000;

const UNITS: readonly [Intl.RelativeTimeFormatUnit, number][] = [
  ["year", 31_536_000],
  ["month", 2_592_000],
  ["day", 86_400],
  ["hour", 3600],
  ["minute", 60],
];

const DEFAULT_STYLE: Intl.DateTimeFormatOptions = { dateStyle: "long", timeStyle: "short" };
const STYLES: Readonly<Record<string, Intl.DateTimeFormatOptions>> = {
  t: { timeStyle: "short" },
  T: { timeStyle: "medium" },
  d: { dateStyle: "short" },
  D: { dateStyle: "long" },
  F: { dateStyle: "full", timeStyle: "short" },
  s: { dateStyle: "short", timeStyle: "short" },
  S: { dateStyle: "short", timeStyle: "medium" },
};

/** The text that `<t:seconds:style>` shows at the time `now`, which is in milliseconds. */
export function formatTimestamp(seconds: number, style: string, now: number): string {
  if (style !== "R") {
    return new Date(seconds * MS_PER_SECOND).toLocaleString([], STYLES[style] ?? DEFAULT_STYLE);
  }
  const ahead = seconds - now / MS_PER_SECOND;
  const [unit, size] = UNITS.find(([, length]) => Math.abs(ahead) >= length) ?? ["second", 1];
  return new Intl.RelativeTimeFormat("en").format(Math.round(ahead / size), unit);
}

/** The playground's time, which "Next day" moves ahead of the computer's. */
export const pageTime = (): number => Date.now() + Number(document.body.dataset.clockOffset ?? 0);

export function keepTimestampsLive(root: HTMLElement): void {
  setInterval(() => {
    for (const node of root.querySelectorAll<HTMLElement>('time[data-style="R"]')) {
      const text = formatTimestamp(Number(node.dataset.seconds), "R", pageTime());
      if (node.textContent !== text) node.textContent = text;
    }
  }, MS_PER_SECOND);
}
