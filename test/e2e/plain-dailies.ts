import type { DailySetup } from "../../src/features/daily/setups.ts";

const SETUPS: Record<string, Omit<DailySetup, "isFair">> = {
  simon: { options: {}, marks: { two: 8, three: 12 } },
  memory: { options: { mode: "full" }, marks: { two: 17, three: 13 } },
  concentration: { options: {}, marks: { two: 6, three: 5 } },
  match3: { options: { mode: "puzzle" }, marks: { two: 2000, three: 3500 } },
};

/** The same dailies on every date, with no levels, for scripted players who know only the ordinary rules. */
export const plainDailies = ({ id }: { id: string }): DailySetup => ({
  options: {},
  ...SETUPS[id],
  isFair: true,
});
