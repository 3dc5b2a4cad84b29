import type { ReplayRow } from "../../../src/db/schema.ts";
import type { AnyStep } from "../../../src/engine/events.ts";
import { extend, type Recording, recorded } from "../../../src/engine/recording.ts";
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

  get rules() {
    return recorded(this.game, this.at);
  }

  take(step: AnyStep | object | undefined) {
    if (!step || !("state" in step)) return this;
    this.state = step.state as State;
    this.isOver = step.result !== undefined;
    // Through JSON, as in the store.
    this.recording = JSON.parse(JSON.stringify(extend(this.recording, step.recorded)));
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
