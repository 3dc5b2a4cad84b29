import { Outcome } from "../interactions/outcome.ts";

/** Something that Discord's app would not let a player do. */
export class AppRefusal extends Error {}

/** Runs `act`, and turns an AppRefusal into an outcome of the kind "refused". */
export async function unlessRefused(act: () => Promise<Outcome> | Outcome): Promise<Outcome> {
  try {
    return await act();
  } catch (error) {
    if (error instanceof AppRefusal) return new Outcome({ kind: "refused", reason: error.message });
    throw error;
  }
}
