// How format 1 stored a session, and what each kind becomes. These shapes are frozen with it.

interface OldSession {
  game: string;
  slot: "solo" | "daily" | "duel";
  options: Record<string, string>;
  version: number;
  state: unknown;
  wait?: number;
  ended?: { result: unknown; standing: string };
  practice?: boolean;
  save?: string;
  day?: string;
  duel?: string;
}

interface OldDuel {
  game: string;
  options: Record<string, string>;
  random: number[];
  phase: "invited" | "turns" | "ready" | "racing" | "over";
  lapsesAt: number;
  board?: unknown;
  sides: { score: number; ready?: boolean; finished?: boolean; failed?: boolean }[];
  interrupted?: boolean;
  end?: {
    why: "played" | "forfeit" | "timeout" | "declined" | "withdrawn" | "lapsed";
    winner?: number;
  };
}

const GAMES_PLAYED_IN_TURNS = ["memory", "concentration"];

/** A row that cannot be read stays as it is, so that it does not stop the upgrade. */
export function upgradeSession(json: string): string {
  try {
    return JSON.stringify(upgrade(JSON.parse(json)));
  } catch {
    return json;
  }
}

function upgrade(old: OldSession): object {
  const { slot, wait, ended, practice, save, day, duel, ...kept } = old;
  const session = { ...kept, timeoutMs: wait, result: ended?.result };
  const standing = ended?.standing || undefined;
  if (old.game === "duel") return { ...session, ...upgradeDuel(old.state as OldDuel) };
  if (duel) return { ...session, mode: "race-board", data: { moved: old.version > 0 } };
  if (slot === "daily") return { ...session, mode: "daily", data: { day, standing } };
  return { ...session, mode: "solo", data: { practice, save, standing } };
}

function upgradeDuel({ game, options, phase, sides, end, ...kept }: OldDuel): object {
  const gaveUp = end?.why === "forfeit" || end?.why === "timeout" ? end.why : undefined;
  const seats = sides.map((side, seat) => ({
    ...side,
    accepted: seat === 0 || phase !== "invited",
    out: seat === end?.winner ? undefined : gaveUp,
  }));
  const hasBegun = phase !== "invited" && phase !== "ready";
  return {
    game,
    options,
    mode: GAMES_PLAYED_IN_TURNS.includes(game) ? "turns" : "race",
    data: null,
    state: { ...kept, phase: hasBegun ? "playing" : phase, seats },
    result: end && upgradeEnd(end),
  };
}

function upgradeEnd({ why, winner }: NonNullable<OldDuel["end"]>): object {
  if (why === "declined") return { calledOff: why, by: 1 };
  if (why === "withdrawn" || why === "lapsed") return { calledOff: why };
  return { places: [0, 1].map((seat) => (winner === undefined || seat === winner ? 1 : 2)) };
}
