import type { AnyStep } from "../../../src/engine/events.ts";
import {
  extend,
  findRulesVersion,
  type GameEvent,
  type Recording,
} from "../../../src/engine/recording.ts";
import type { ReplayRow } from "../../../src/features/review/replays.ts";
import { Reviews } from "../../../src/features/review/reviews.ts";
import type { Game, Setup } from "../../../src/games/game.ts";
import type { Input } from "../../../src/games/rules.ts";
import { input, setup, t } from "../../support/games.ts";

/** A game played through its pure rules, and recorded as the engine would record it. */
export class Played<State> {
  state: State;
  recording?: Recording;
  isOver = false;
  at = 1_800_000_000_000;

  constructor(
    readonly game: Game<State>,
    changes: Partial<Setup> = {},
    alter: (state: State) => State = (state) => state,
  ) {
    this.state = alter(game.deal(setup(changes)).state);
  }

  /** The game's rules, whose steps say which event made them. */
  get rules() {
    const { game, at } = this;
    const noting = (type: string, rule) => (state: State) => {
      const step = rule(state);
      return step && { ...step, event: { type, at, elapsed: 0 } };
    };
    return {
      play: (state: State, move: Input) => ({
        ...game.play(state, move),
        event: { type: "move", ...move },
      }),
      quit: noting("quit", game.quit),
      timer: game.timer && {
        expire: noting("expire", game.timer.expire),
        recover: noting("recover", game.timer.recover),
      },
    };
  }

  take(step: (AnyStep & { event: GameEvent }) | object | undefined) {
    if (!step || !("state" in step)) return this;
    const recorded = { event: step.event, from: this.state, rules: findRulesVersion(this.game) };
    this.state = step.state as State;
    this.isOver = step.result !== undefined;
    // Through JSON, as in the store.
    this.recording = JSON.parse(JSON.stringify(extend(this.recording, recorded)));
    return this;
  }

  play(action: string | number, changes: Partial<Input> = {}, afterMs = 500) {
    this.at += afterMs;
    return this.take(
      this.rules.play(this.state, input(String(action), { at: this.at, ...changes })),
    );
  }

  get row() {
    const { score } = this.game.progress(this.state);
    return {
      id: "game",
      at: this.at,
      seat: 0,
      score,
      recording: JSON.stringify(this.recording),
    } as ReplayRow;
  }

  async review(changes: Partial<ReplayRow> = {}) {
    const review = await new Reviews().find(this.game, { ...this.row, ...changes });
    if (!review) throw new Error("The game did not replay to its score");
    const say = ({ key, values }) => t(key, { ...values, who: "you" });
    const comments = review.moves.map(({ comment, advice }) =>
      (advice ? [comment, advice] : [comment]).map(say).join(" "),
    );
    return { ...review, comments, lines: review.summary.lines.map(say) };
  }
}
