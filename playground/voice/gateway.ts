import { DAVE_PROTOCOL_VERSION } from "@snazzah/davey";
import { VoiceCloseCodes, VoiceOpcodes } from "discord-api-types/voice/v8";
import type { WebSocket } from "ws";
import { type ClientMessage, parseMessage } from "./protocol.ts";
import type { VoiceSession } from "./session.ts";

const HEARTBEAT_INTERVAL_MS = 13_750;

/** Ways for a test to make the server misbehave. Each holds until it is unset. */
export interface VoiceFaults {
  /** Answers every Identify with this close code. */
  refuseWith?: number;
  /** Accepts sockets and says nothing on them. */
  neverAnswer?: boolean;
  /** Holds DAVE's key exchange back until this settles. The rest of the handshake goes ahead. */
  delayDaveUntil?: Promise<void>;
}

type Sessions = ReadonlyMap<string, VoiceSession>;

/** Serves one socket: checks who it is, then hands its messages to that server's session. */
export function serveSocket(socket: WebSocket, sessions: Sessions, faults: VoiceFaults): void {
  socket.on("error", () => socket.terminate());
  if (faults.neverAnswer) return;
  const send = (op: VoiceOpcodes, d: unknown): void => socket.send(JSON.stringify({ op, d }));
  let session: VoiceSession | undefined;

  send(VoiceOpcodes.Hello, { heartbeat_interval: HEARTBEAT_INTERVAL_MS });
  socket.on("message", (data: Buffer, isBinary) => {
    if (socket.readyState !== socket.OPEN) return;
    const message = parseMessage(data, isBinary);
    if (!message) socket.close(VoiceCloseCodes.FailedToDecode);
    else if (message.op === VoiceOpcodes.Heartbeat) send(VoiceOpcodes.HeartbeatAck, message.d);
    else if (session) session.receive(message);
    else {
      const verdict = authenticate(message, sessions, faults);
      if (typeof verdict === "number") return socket.close(verdict);
      session = verdict;
      if (message.op === VoiceOpcodes.Resume) session.resume(socket);
      else session.identify(socket);
    }
  });
}

/** Checks a socket's first message. Returns its session, or the code to close the socket with. */
function authenticate(
  { op, d }: ClientMessage,
  sessions: Sessions,
  faults: VoiceFaults,
): VoiceSession | number {
  if (op !== VoiceOpcodes.Identify && op !== VoiceOpcodes.Resume) {
    return VoiceCloseCodes.NotAuthenticated;
  }
  const session = sessions.get(d.server_id);
  if (!session) return VoiceCloseCodes.ServerNotFound;
  if (d.token !== session.token) return VoiceCloseCodes.AuthenticationFailed;
  if (d.session_id !== session.seat.sessionId) return VoiceCloseCodes.SessionNoLongerValid;
  if (op === VoiceOpcodes.Resume) return session;
  if (d.user_id !== session.seat.userId) return VoiceCloseCodes.AuthenticationFailed;
  if (d.max_dave_protocol_version < DAVE_PROTOCOL_VERSION)
    return VoiceCloseCodes.EndToEndEncryptionDAVEProtocolRequired;
  return faults.refuseWith ?? session;
}
