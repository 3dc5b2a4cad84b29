import { Locale } from "discord-api-types/v10";
import * as z from "zod";
import { LATENCIES_MS } from "./protocol.ts";

const upload = z.object({ name: z.string().min(1), base64: z.string() });
const control = { messageId: z.string(), customId: z.string() };

const action = z.discriminatedUnion("kind", [
  z.object({
    kind: z.literal("switch"),
    playerId: z.string().optional(),
    place: z.enum(["server", "daily", "direct"]).optional(),
  }),
  z.object({
    kind: z.literal("command"),
    path: z.string(),
    values: z.record(z.string(), z.union([z.string(), z.number(), z.boolean()])),
    uploads: z.record(z.string(), upload),
  }),
  z.object({ kind: z.literal("click"), ...control }),
  z.object({ kind: z.literal("select"), ...control, values: z.array(z.string()) }),
  z.object({ kind: z.literal("submit"), fields: z.record(z.string(), z.string()) }),
  z.object({ kind: z.literal("dismiss"), messageId: z.string() }),
  z.object({ kind: z.literal("nextDay") }),
  z.object({ kind: z.literal("language"), locale: z.enum(Locale) }),
  z.object({ kind: z.literal("addGuest"), messageId: z.string() }),
  z.object({ kind: z.literal("voice"), joined: z.boolean() }),
  z.object({
    kind: z.literal("latency"),
    milliseconds: z
      .number()
      .min(0)
      .max(Math.max(...LATENCIES_MS)),
  }),
]);

const request = z.object({ id: z.number(), action });

export type Upload = z.infer<typeof upload>;
/** Something that a person did on the page. */
export type Action = z.infer<typeof action>;
export type Request = z.infer<typeof request>;

export function parseRequest(text: string): Request | undefined {
  try {
    return request.parse(JSON.parse(text));
  } catch {
    return undefined;
  }
}
