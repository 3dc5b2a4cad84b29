import * as z from "zod";
import type { Mode } from "./mode.ts";
import { UnreadableSession } from "./ports.ts";
import type { Recording } from "./recording.ts";
import type { Session } from "./session.ts";

export const OPTIONS = z.record(z.string(), z.string());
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
  { id, data }: { id: string; data: string },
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

export const parseRecording = (json: string): Recording => RECORDING.parse(JSON.parse(json));
