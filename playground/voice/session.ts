import { randomBytes, randomUUID } from "node:crypto";
import { DAVE_PROTOCOL_VERSION } from "@snazzah/davey";
import { VoiceCloseCodes, VoiceOpcodes } from "discord-api-types/voice/v8";
import type { WebSocket } from "ws";
import { LOOPBACK } from "./certificate.ts";
import { TRANSPORT_KEY_BYTES, TRANSPORT_MODE } from "./datagrams.ts";
import type { ExternalSender } from "./external-sender.ts";
import type { ClientMessage, Seat } from "./protocol.ts";
import { AudioReceiver, RECEIVER_USER_ID } from "./receiver.ts";

const SEQUENCE_LIMIT = 2 ** 16;

export interface SessionParts {
  ssrc: number;
  udpPort: number;
  sender: ExternalSender;
  /** Settles when the key exchange may go ahead. */
  daveAllowed(): Promise<void> | undefined;
  onKeysAgreed(): void;
}

/** The voice gateway's conversation with one admitted bot. It outlives a socket, to be resumed. */
export class VoiceSession {
  readonly seat: Seat;
  readonly token = randomUUID();
  readonly transportKey = randomBytes(TRANSPORT_KEY_BYTES);
  readonly receiver: AudioReceiver;
  readonly #parts: SessionParts;
  #socket: WebSocket | undefined;
  #sequence = 0;
  #transitionId = 0;

  constructor(seat: Seat, parts: SessionParts) {
    this.seat = seat;
    this.receiver = new AudioReceiver(seat);
    this.#parts = parts;
  }

  identify(socket: WebSocket): void {
    this.#attach(socket);
    const { ssrc, udpPort } = this.#parts;
    this.#send(VoiceOpcodes.Ready, { ssrc, ip: LOOPBACK, port: udpPort, modes: [TRANSPORT_MODE] });
  }

  resume(socket: WebSocket): void {
    if (!this.#socket) {
      socket.close(VoiceCloseCodes.SessionNoLongerValid);
      return;
    }
    this.#attach(socket);
    this.#send(VoiceOpcodes.Resumed, null);
  }

  receive({ op, d }: ClientMessage): void {
    switch (op) {
      case VoiceOpcodes.SelectProtocol:
        if (d.protocol !== "udp") this.close(VoiceCloseCodes.UnknownProtocol);
        else if (d.data.mode !== TRANSPORT_MODE) this.close(VoiceCloseCodes.UnknownEncryptionMode);
        else this.#describeSession();
        break;
      case VoiceOpcodes.DaveMlsKeyPackage:
        this.#welcome(d).catch(() => this.close(VoiceCloseCodes.BadRequest));
        break;
      case VoiceOpcodes.DaveTransitionReady:
        if (d.transition_id !== this.#transitionId) break;
        this.#send(VoiceOpcodes.DaveExecuteTransition, d);
        this.#parts.onKeysAgreed();
        break;
      case VoiceOpcodes.Identify:
      case VoiceOpcodes.Resume:
        this.close(VoiceCloseCodes.AlreadyAuthenticated);
        break;
    }
  }

  /** Announces a new group. The bot throws its keys away and sends another key package. */
  renewKeys(): void {
    this.#send(VoiceOpcodes.DavePrepareEpoch, {
      epoch: 1,
      protocol_version: DAVE_PROTOCOL_VERSION,
    });
  }

  close(code: number): void {
    this.#socket?.close(code);
  }

  #attach(socket: WebSocket): void {
    this.close(VoiceCloseCodes.SessionNoLongerValid);
    this.#socket = socket;
  }

  #describeSession(): void {
    this.#send(VoiceOpcodes.ClientsConnect, { user_ids: [RECEIVER_USER_ID] });
    this.#send(VoiceOpcodes.SessionDescription, {
      mode: TRANSPORT_MODE,
      secret_key: [...this.transportKey],
      dave_protocol_version: DAVE_PROTOCOL_VERSION,
    });
    this.#sendBinary(VoiceOpcodes.DaveMlsExternalSender, this.#parts.sender.introduction());
  }

  async #welcome(keyPackage: Buffer): Promise<void> {
    await this.#parts.daveAllowed();
    const welcome = this.receiver.welcome(keyPackage, this.#parts.sender);
    const transition = Buffer.alloc(2);
    transition.writeUInt16BE(++this.#transitionId);
    this.#sendBinary(VoiceOpcodes.DaveMlsWelcome, Buffer.concat([transition, welcome]));
  }

  #send(op: VoiceOpcodes, d: unknown): void {
    this.#socket?.send(JSON.stringify({ op, d, seq: this.#nextSequence() }));
  }

  #sendBinary(op: VoiceOpcodes, payload: Buffer): void {
    const header = Buffer.from([0, 0, op]);
    header.writeUInt16BE(this.#nextSequence());
    this.#socket?.send(Buffer.concat([header, payload]));
  }

  #nextSequence(): number {
    this.#sequence = (this.#sequence + 1) % SEQUENCE_LIMIT;
    return this.#sequence;
  }
}
