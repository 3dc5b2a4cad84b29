import type { Change } from "../../adapters/store/score-import.ts";
import type { Entry } from "../../games/concentration/scores.ts";
import { ACCENT } from "../../games/concentration/view.ts";
import { type Block, card, text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import type { MessageKey, Translator } from "../../ui/translator.ts";
import type { Columns } from "./rows.ts";

// A name can be twenty emoji, and a text block shows fewer than 199 emoji and marks.
const SHOWN = 5;
const NONE = "–";

/** How many lines an import affects in one way, with the first few and the last. */
export class Group {
  count = 0;
  readonly examples: Change[] = [];

  /** The last is kept because that is where a spreadsheet's note or total would show. */
  add(change: Change): void {
    this.examples[Math.min(this.count++, SHOWN - 1)] = change;
  }
}

export interface Preview {
  columns?: Columns;
  first: Entry[];
  groups: Record<Change["kind"], Group>;
}

/** What was read from a file, and what importing it would do. */
export function viewPreview(t: Translator, { columns, first, groups }: Preview): Block {
  const group = (heading: MessageKey, { count, examples }: Group) => {
    const lines = examples.map((change) => `- ${changeLine(t, change)}`);
    if (count > SHOWN) lines.splice(-1, 0, `- ${t("scoreFile.more", { count: count - SHOWN })}`);
    return count === 0 ? [] : [text(t(heading, { count }), ...lines)];
  };
  const { count } = groups.same;
  return card(
    ACCENT,
    text(t("scoreFile.preview"), ...(columns ? columnLines(t, columns) : [t("scoreFile.asLines")])),
    text(t("scoreFile.first"), ...first.slice(0, SHOWN).map((it) => `- ${entryLine(t, it)}`)),
    ...group("scoreFile.newGuests", groups.guest),
    ...group("scoreFile.returning", groups.returning),
    ...group("scoreFile.changing", groups.changed),
    ...(count > 0 ? [text(t("scoreFile.same", { count }))] : []),
  );
}

function columnLines(t: Translator, { used, ignored, titleLines }: Columns): (string | false)[] {
  const others = ignored.map((heading, index) => (index < SHOWN ? heading : "…"));
  const hasKeys = used.some(({ field }) => field === "key");
  return [
    t("scoreFile.columns", { columns: t.list(used.map((it) => t("scoreFile.column", it))) }),
    others.length > 0 && t("scoreFile.ignored", { columns: t.list(others) }),
    titleLines > 0 && t("scoreFile.titles", { count: titleLines }),
    !hasKeys && t("scoreFile.byName"),
  ];
}

function scores(t: Translator, { best, latest, played }: Entry): string {
  return t("concentration.scores.line", { best: best ?? NONE, latest: latest ?? NONE, played });
}

const entryLine = (t: Translator, entry: Entry): string =>
  `${plain(entry.name)} · ${scores(t, entry)}`;

function changeLine(t: Translator, { before, after }: Change): string {
  if (!before) return entryLine(t, after);
  const differences = (["best", "latest", "played"] as const)
    .filter((field) => before[field] !== after[field])
    .map((field) =>
      t("scoreFile.difference", { field, from: before[field] ?? NONE, to: after[field] ?? NONE }),
    );
  return [plain(after.name), ...differences].join(" · ");
}
