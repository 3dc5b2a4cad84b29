import { GatewayOpcodes } from "discord-api-types/v10";
import * as z from "zod";

const identify = z.object({
  token: z.string(),
  intents: z.number(),
  shard: z.tuple([z.int(), z.int()]).optional(),
});

const resume = z.object({ token: z.string(), session_id: z.string(), seq: z.int() });

const voiceStateUpdate = z.object({
  guild_id: z.string(),
  channel_id: z.string().nullable(),
  self_mute: z.boolean().default(false),
  self_deaf: z.boolean().default(false),
});

/** What a bot may send to the gateway. */
export const gatewayCommand = z.discriminatedUnion("op", [
  z.object({ op: z.literal(GatewayOpcodes.Heartbeat) }),
  z.object({ op: z.literal(GatewayOpcodes.Identify), d: identify }),
  z.object({ op: z.literal(GatewayOpcodes.PresenceUpdate) }),
  z.object({ op: z.literal(GatewayOpcodes.VoiceStateUpdate), d: voiceStateUpdate }),
  z.object({ op: z.literal(GatewayOpcodes.Resume), d: resume }),
]);

export type GatewayCommand = z.infer<typeof gatewayCommand>;
export type Identify = z.infer<typeof identify>;
export type Resume = z.infer<typeof resume>;
export type VoiceStateUpdate = z.infer<typeof voiceStateUpdate>;
