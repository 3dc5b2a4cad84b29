import type { Recording } from "./recording.ts";

// All JSON that comes out of the database is parsed and checked here.

import { z } from "zod";
import type { SaveRow, SessionRow } from "../db/schema.ts";
import type { Options } from "../games/game.ts";
import type { Mode } from "./mode.ts";
import { UnreadableSession } from "./ports.ts";
import type { Session } from "./session.ts";

const OPTIONS = z.record(z.string(), z.string());
const PLAYER = z.object({ id: z.string(), name: z.string() });

const RECORDING = z.object({
  rules: z.number(),
  start: z.unknown(),
  events: z.string(),
  at: z.number(),
});

const SESSION = z.object({
  id: z.string(),
  game: z.string(),
  mode: z.string(),
  key: z.string().optional(),
  run: z.string(),
  players: z.tuple([PLAYER], PLAYER),
  options: OPTIONS,
  look: z
    .object({
      plain: z.boolean().optional(),
      narrow: z.boolean().optional(),
      locale: z.string().optional(),
    })
    .optional(),
  home: z.string(),
  recording: RECORDING.optional(),
  board: z.object({
    guildId: z.string().nullable(),
    channelId: z.string(),
    messageId: z.string().optional(),
    private: z.boolean(),
    version: z.number(),
  }),
  version: z.number(),
  recent: z.array(z.string()),
  timeoutMs: z.number().optional(),
});

export type ModeSchemas = readonly Pick<Mode, "id" | "schema">[];

export function parseSession(
  { id, data }: Pick<SessionRow, "id" | "data">,
  modes: ModeSchemas,
): Session {
  try {
    const json: unknown = JSON.parse(data);
    const common = SESSION.parse(json);
    const mode = modes.find((it) => it.id === common.mode);
    if (!mode) throw new Error(`This release has no mode called ${common.mode}`);
    return Object.assign(common, mode.schema.parse(json));
  } catch (error) {
    throw new UnreadableSession(id, error);
  }
}

/** A game's state is opaque to all but that game. */
export interface Save extends Omit<SaveRow, "options" | "state" | "ranked" | "recording"> {
  options: Options;
  state: unknown;
  recording?: Recording;
  /** True until the run is played on past this save. */
  ranked: boolean;
}

export const parseRecording = (json: string): Recording => RECORDING.parse(JSON.parse(json));

export function parseSave(row: SaveRow): Save {
  const options = OPTIONS.parse(JSON.parse(row.options));
  const recording = row.recording === null ? undefined : parseRecording(row.recording);
  return { ...row, options, recording, state: JSON.parse(row.state), ranked: row.ranked === 1 };
}

export function saveRow(save: Save): SaveRow {
  const [options, state] = [JSON.stringify(save.options), JSON.stringify(save.state)];
  const recording = save.recording ? JSON.stringify(save.recording) : null;
  return { ...save, options, state, recording, ranked: save.ranked ? 1 : 0 };
}
