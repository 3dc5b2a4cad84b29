import fc from "fast-check";
import { expect, test } from "vitest";
import type { Message, Player } from "../../playground/discord/index.ts";
import type { Gemfall } from "../../src/games/match3/index.ts";
import { DAY, MINUTE } from "../../src/lib/clock.ts";
import { scoreGems, typeIn } from "../e2e/plays.ts";
import { startWorld, type World } from "../e2e/world.ts";

const ACTIONS = ["play", "look", "save", "name", "exit", "new", "restart", "idle"] as const;
const action = fc.oneof(
  { weight: 5, arbitrary: fc.record({ type: fc.constantFrom(...ACTIONS), pick: fc.nat(9) }) },
  { weight: 3, arbitrary: fc.record({ type: fc.constantFrom("load", "delete"), pick: fc.nat(9) }) },
);

/**
 * The model knows nothing of saves. For each run it keeps the one position that may still be ranked:
 * the furthest that the first line of play has reached, until any other line is played.
 */
interface Run {
  rankedAt?: string;
  /** The score of that line. */
  earned: number;
}

const position = ({ board, score, moves, timeLeft }: Gemfall) =>
  JSON.stringify([board, score, moves, timeLeft]);

class Session {
  readonly runs = new Map<string, Run>();
  board?: Message;

  constructor(
    private readonly world: World,
    private readonly player: Player,
    private readonly mode: string,
  ) {}

  async live() {
    const sessions = await this.world.sessions();
    return sessions.find(({ players, result }) => players[0].id === this.player.id && !result);
  }

  saves() {
    const saves = this.world.db.selectFrom("saves").selectAll();
    return saves.where("player", "=", this.player.id).execute();
  }

  private has = (label: string) => this.board?.buttons.some((it) => it.label === label);

  private async press(...labels: string[]) {
    for (const label of labels) if (this.has(label)) await this.player.click(this.board, label);
  }

  private async list() {
    const menu = (await this.player.command("match3")).message;
    return (await this.player.click(menu, "Load")).message;
  }

  /** Every action leaves the clock stopped, so that only "play" and "look" move a run on. */
  async act({ type, pick }) {
    const { world, player } = this;
    const live = await this.live();
    if (type === "restart") return world.restart();
    if (type === "idle") {
      world.clock.jump(DAY);
      return world.pass(2 * MINUTE);
    }
    if (type === "load" || type === "delete") return this.useList(type, pick);
    if (type === "new" || !live) return this.begin();
    if (type === "exit") return this.press("Exit", "Exit");
    if (type === "save") return this.press("Save");
    if (type === "name") {
      if (!this.has("Name this save")) return;
      const { message } = await typeIn(player, this.board, "Name this save", `Save ${pick % 2}`);
      if (message.text.includes("Replace it?")) await player.click(message, "Replace");
      return;
    }
    if (type === "look" && this.mode === "puzzle") return;
    await this.press("Resume");
    if (type === "play") await scoreGems(world, player, this.board);
    await this.press("Pause");
    const [run, now] = [this.runs.get(live.run), await this.live()];
    const isRankedLine = run.rankedAt === position(live.state) && !live.data.practice;
    run.rankedAt = isRankedLine ? position(now.state) : undefined;
    if (isRankedLine) run.earned = now.state.score;
  }

  private async begin() {
    this.board = (await this.player.command("match3", { mode: this.mode })).message;
    await this.press("New game");
    if (!this.has("Type")) await this.press("Start");
    await this.press("Pause");
    const { run, state } = await this.live();
    this.runs.set(run, { rankedAt: position(state), earned: 0 });
  }

  private async useList(type: string, pick: number) {
    let list = await this.list();
    if (list.buttons.length === 0) return;
    if (type === "delete") list = (await this.player.click(list, "Delete a save")).message;
    const options = list.selects[0]?.options ?? [];
    const option = options[pick % (options.length + (type === "load" ? 1 : 0))];
    const { message } = await (option
      ? this.player.select(list, option.value)
      : this.player.click(list, "Load this save"));
    if (type === "load") this.board = message;
  }

  async check() {
    const [saves, live] = [await this.saves(), await this.live()];
    const results = (await this.world.results()).filter(
      ({ player, sort }) => player === this.player.id && sort !== null,
    );
    for (const { run, state, ranked } of saves)
      expect(ranked === 1).toBe(this.runs.get(run).rankedAt === position(JSON.parse(state)));
    if (live)
      expect(!live.data.practice).toBe(this.runs.get(live.run).rankedAt === position(live.state));
    for (const { id, score } of results)
      expect(score).toBeLessThanOrEqual(this.runs.get(id).earned);
    for (const [id, { earned }] of this.runs) {
      const isStillOpen =
        (live?.run === id && !live.data.practice) || saves.some((it) => it.run === id && it.ranked);
      if (!isStillOpen) expect(results.find((it) => it.id === id)?.score ?? 0).toBe(earned);
    }
  }
}

const steps = (...types: string[]) => types.map((type) => ({ type, pick: 0 }));

test.each(["timed", "puzzle"])(
  "in %s Gemfall, only a run's first line of play is ranked, and its score is never lost",
  async (mode) => {
    const world = await startWorld();
    let players = 0;
    await fc.assert(
      fc.asyncProperty(fc.array(action, { minLength: 8, maxLength: 14 }), async (actions) => {
        const session = new Session(world, world.addPlayer(`Player ${players++}`), mode);
        for (const next of [...steps("new", "play"), ...actions]) {
          await session.act(next);
          await session.check();
        }
      }),
      {
        seed: 22,
        numRuns: Number(process.env.MODEL_RUNS ?? 8),
        endOnFailure: true,
        examples: [
          [steps("save", "name", "delete", "play", "exit", "load")],
          [steps("idle", "load", "delete", "play", "idle", "delete")],
        ],
      },
    );
  },
);
