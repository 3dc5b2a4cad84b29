import { VoiceOpcodes } from "discord-api-types/voice/v8";
import * as z from "zod";

/** The voice channel and session that the main gateway has allowed a bot to connect with. */
export interface Seat {
  guildId: string;
  channelId: string;
  userId: string;
  sessionId: string;
}

const credentials = z.object({ server_id: z.string(), session_id: z.string(), token: z.string() });

function message<Op extends VoiceOpcodes, Data extends z.ZodType>(op: Op, d: Data) {
  return z.object({ op: z.literal(op), d });
}

const textMessage = z.discriminatedUnion("op", [
  message(
    VoiceOpcodes.Identify,
    credentials.extend({ user_id: z.string(), max_dave_protocol_version: z.number().default(0) }),
  ),
  message(VoiceOpcodes.Resume, credentials),
  message(VoiceOpcodes.Heartbeat, z.object({ t: z.number() })),
  message(
    VoiceOpcodes.SelectProtocol,
    z.object({ protocol: z.string(), data: z.object({ mode: z.string() }) }),
  ),
  message(VoiceOpcodes.Speaking, z.object({ speaking: z.number() })),
  message(VoiceOpcodes.DaveTransitionReady, z.object({ transition_id: z.number() })),
  message(VoiceOpcodes.DaveMlsInvalidCommitWelcome, z.object({ transition_id: z.number() })),
]);

/** What a bot may send to the voice gateway. */
export type ClientMessage =
  z.infer<typeof textMessage> | { op: VoiceOpcodes.DaveMlsKeyPackage; d: Buffer };

export function parseMessage(data: Buffer, isBinary: boolean): ClientMessage | undefined {
  if (isBinary) {
    const op = VoiceOpcodes.DaveMlsKeyPackage;
    return data[0] === op ? { op, d: data.subarray(1) } : undefined;
  }
  try {
    return textMessage.parse(JSON.parse(data.toString()));
  } catch {
    return undefined;
  }
}
