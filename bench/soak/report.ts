export type FindingKind =
  | "lost-move"
  | "extra-move"
  | "score"
  | "post"
  | "replay"
  | "crash"
  | "invalid-request"
  | "left-over"
  | "memory"
  | "stuck"
  | "too-little";

export interface Finding {
  kind: FindingKind;
  detail: string;
}

const EXAMPLES_A_KIND = 4;

/** What a run exercised, and what it found wrong. */
export class Report {
  readonly findings: Finding[] = [];
  readonly #counts = new Map<string, number>();

  /** A run is long, so `say` is told of the first findings of each kind as they are made. */
  constructor(private readonly say: (line: string) => void = () => {}) {}

  /** `name` is "group: thing". */
  count(name: string, amount = 1): void {
    this.#counts.set(name, this.countOf(name) + amount);
  }

  countOf(name: string): number {
    return this.#counts.get(name) ?? 0;
  }

  fail(kind: FindingKind, detail: string): void {
    this.findings.push({ kind, detail });
    if (this.#findAll(kind).length <= EXAMPLES_A_KIND) this.say(`Found, ${kind}: ${detail}`);
  }

  /** A line for each group. */
  describeCounts(): string[] {
    const groups = new Map<string, string[]>();
    for (const name of [...this.#counts.keys()].sort()) {
      const [group = "", thing] = name.split(": ");
      const entry = `${thing} ${this.countOf(name).toLocaleString("en")}`;
      groups.set(group, [...(groups.get(group) ?? []), entry]);
    }
    return [...groups].map(([group, entries]) => `${group}: ${entries.join(", ")}`);
  }

  describeFindings(): string[] {
    return [...new Set(this.findings.map(({ kind }) => kind))].flatMap((kind) => {
      const all = this.#findAll(kind);
      const examples = all.slice(0, EXAMPLES_A_KIND).map(({ detail }) => `  - ${detail}`);
      return [`${kind} (${all.length}):`, ...examples];
    });
  }

  #findAll(kind: FindingKind): Finding[] {
    return this.findings.filter((finding) => finding.kind === kind);
  }
}
