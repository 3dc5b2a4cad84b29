import { Outcome } from "../interactions/outcome.ts";

/** Something that Discord's app would not let a player do. */
export class AppRefusal extends Error {}

/** Turns the app's refusal into an outcome like any other. */
export async function unlessRefused(act: () => Promise<Outcome> | Outcome): Promise<Outcome> {
  try {
    return await act();
  } catch (error) {
    if (error instanceof AppRefusal) return new Outcome({ kind: "refused", reason: error.message });
    throw error;
  }
}
