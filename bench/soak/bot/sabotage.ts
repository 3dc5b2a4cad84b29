import { sql } from "kysely";
import type { App } from "../../../src/features/app.ts";
import { DAY } from "../../../src/lib/clock.ts";
import type { FindingKind } from "../report.ts";

const ONE_IN = 20;
const LEAKED_NUMBERS = 2000;

interface Sabotage {
  caughtAs: FindingKind;
  apply(services: App): unknown;
}

function nowAndThen(): () => boolean {
  let calls = 0;
  return () => ++calls % ONE_IN === 0;
}

/** A temporary trigger lives in the bot's connection alone. */
const trigger =
  (body: string): Sabotage["apply"] =>
  ({ store }) =>
    sql.raw(`create temp trigger sabotage ${body}; end`).execute(store.db);

/** Ways to break a running bot from outside, to show that the soak notices. */
export const SABOTAGES = {
  "lose-moves": {
    caughtAs: "lost-move",
    apply({ store }) {
      const [due, write] = [nowAndThen(), store.write.bind(store)];
      store.write = (statement) => (due() ? Promise.resolve(undefined as never) : write(statement));
    },
  },
  "apply-twice": {
    caughtAs: "extra-move",
    apply({ games }) {
      for (const game of games) {
        const { play } = game;
        game.play = (state, input) => {
          const once = play(state, input);
          const twice = "state" in once && !once.result ? play(once.state, input) : once;
          return "state" in twice ? twice : once;
        };
      }
    },
  },
  "double-score": {
    caughtAs: "score",
    apply: ({ sessions, store }) =>
      sessions.events.on("committed", async ({ id, result }) => {
        const rows = store.db.selectFrom("results").selectAll().where("id", "=", id);
        const row = result !== undefined && (await rows.executeTakeFirst());
        if (row)
          await store.db
            .insertInto("results")
            .values({ ...row, id: `${id}+` })
            .execute();
      }),
  },
  "wrong-score": {
    caughtAs: "score",
    apply: trigger(
      "after insert on results begin update results set score = score + 1 where id = new.id",
    ),
  },
  "wrong-stars": {
    caughtAs: "score",
    apply: trigger(
      "after insert on results begin update results set stars = 3 - stars where id = new.id",
    ),
  },
  "wrong-winner": {
    caughtAs: "score",
    apply: trigger(
      `after insert on results when new.slot = 'party'
        begin update results set outcome = 'won' where id = new.id`,
    ),
  },
  crash: {
    caughtAs: "crash",
    apply({ sessions }) {
      const due = nowAndThen();
      sessions.events.on("committed", () => void (due() && Promise.reject(new Error("Sabotage"))));
    },
  },
  "invalid-request": {
    caughtAs: "invalid-request",
    apply({ games }) {
      const due = nowAndThen();
      for (const game of games) {
        const { view } = game;
        game.view = (state, context) =>
          view(state, due() ? { ...context, move: () => "one id for all" } : context);
      }
    },
  },
  "keep-sessions": {
    caughtAs: "left-over",
    apply: trigger("before delete on sessions when old.run is null begin select raise(ignore)"),
  },
  "leak-timers": {
    caughtAs: "left-over",
    apply: ({ sessions, clock }) =>
      sessions.events.on("committed", ({ result }) => result && clock.after(7 * DAY, () => {})),
  },
  "leak-memory": {
    caughtAs: "memory",
    apply({ sessions }) {
      const hoard: number[][] = [];
      sessions.events.on("committed", ({ version }) =>
        hoard.push(new Array(LEAKED_NUMBERS).fill(version)),
      );
    },
  },
} satisfies Record<string, Sabotage>;

export type SabotageName = keyof typeof SABOTAGES;
