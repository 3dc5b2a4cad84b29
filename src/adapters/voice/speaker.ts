import type { Tone } from "../../games/game.ts";

/** One game and the player who should hear it. */
export interface Listener {
  sessionId: string;
  guildId: string | null;
  userId: string;
}

/** All that the session manager knows of voice. No method throws, and none holds a game up. */
export interface Speaker {
  /**
   * Called as each round begins: joins the player's channel if it can. Settles once a note would be
   * heard whole, or it is clear that none will be. `silence` is up to date as soon as this returns.
   */
  join(listener: Listener): Promise<void>;
  /** Why this game has no sound, in one line. Nothing while it has sound or is getting it. */
  silence(sessionId: string): string | undefined;
  /** Plays the tones one after another, in place of whatever still sounds. */
  play(sessionId: string, tones: readonly Tone[]): void;
  /** The game is over. The connection stays a while, in case its player plays again. */
  finish(sessionId: string): void;
  /** The player has quit: leaves now, if the connection only stayed for their finished game. */
  dismiss(guildId: string, userId: string): void;
  /** How many voice connections are open. */
  connections(): number;
  close(): void;
}
