import { createSocket, type RemoteInfo } from "node:dgram";
import { once } from "node:events";
import { createServer, type Server } from "node:https";
import type { AddressInfo } from "node:net";
import { VoiceCloseCodes } from "discord-api-types/voice/v8";
import { WebSocketServer } from "ws";
import { type Certificate, LOOPBACK } from "./certificate.ts";
import { answerDiscovery, audioSource, decryptAudio } from "./datagrams.ts";
import { ExternalSender } from "./external-sender.ts";
import { serveSocket, type VoiceFaults } from "./gateway.ts";
import type { Seat } from "./protocol.ts";
import { VoiceSession } from "./session.ts";

const MAX_MESSAGE_BYTES = 64 * 1024;
const UPGRADE_REQUIRED = 426;

export interface Arrival {
  guildId: string;
  channelId: string;
  /** Milliseconds since 1970. */
  at: number;
}

export interface AudioFrame extends Arrival {
  /** 20 ms of interleaved stereo at 48 kHz. */
  pcm: Int16Array;
}

export async function startVoiceServer(options: {
  certificate: Certificate;
}): Promise<VoiceServer> {
  const server = new VoiceServer(options.certificate);
  await server.listening;
  return server;
}

/** A Discord voice server on loopback, with one listener in every channel. */
export class VoiceServer {
  readonly faults: VoiceFaults = {};
  /** Frames that were not end-to-end encrypted for the call's group. No listener hears them. */
  readonly unencrypted: Arrival[] = [];
  readonly keyExchanges = { begun: 0, finished: 0 };
  readonly listening: Promise<unknown>;
  readonly #https: Server;
  readonly #gateway: WebSocketServer;
  readonly #udp = createSocket("udp4");
  readonly #sender = new ExternalSender();
  readonly #byGuild = new Map<string, VoiceSession>();
  readonly #bySsrc = new Map<number, VoiceSession>();
  readonly #listeners = new Set<(frame: AudioFrame) => void>();
  #admissions = 0;

  constructor(certificate: Certificate) {
    this.#https = createServer(certificate, (_, response) => {
      response.writeHead(UPGRADE_REQUIRED).end();
    });
    this.#gateway = new WebSocketServer({
      server: this.#https,
      maxPayload: MAX_MESSAGE_BYTES,
      // Only a web page sends an Origin, and no page has business here.
      verifyClient: ({ origin }: { origin?: string }) => origin === undefined,
    });
    this.#gateway.on("connection", (socket) => serveSocket(socket, this.#byGuild, this.faults));
    this.#udp.on("message", (datagram, from) => this.#receive(datagram, from));
    this.listening = Promise.all([once(this.#https, "listening"), once(this.#udp, "listening")]);
    this.#https.listen(0, LOOPBACK);
    this.#udp.bind(0, LOOPBACK);
  }

  /** Host and port, as Voice Server Update gives them. */
  get endpoint(): string {
    return `${LOOPBACK}:${(this.#https.address() as AddressInfo).port}`;
  }

  /** How many times `admit` has been called. */
  get admissions(): number {
    return this.#admissions;
  }

  /** How many sockets are open. */
  get connections(): number {
    return this.#gateway.clients.size;
  }

  /**
   * Lets the bot connect, in place of any earlier connection in that server. Returns the token to
   * use.
   */
  admit(seat: Seat): string {
    this.evict(seat.guildId);
    const ssrc = ++this.#admissions;
    const session = new VoiceSession(seat, {
      ssrc,
      udpPort: this.#udp.address().port,
      sender: this.#sender,
      daveAllowed: () => {
        this.keyExchanges.begun++;
        return this.faults.delayDaveUntil;
      },
      onKeysAgreed: () => this.keyExchanges.finished++,
    });
    this.#byGuild.set(seat.guildId, session);
    this.#bySsrc.set(ssrc, session);
    return session.token;
  }

  evict(guildId: string): void {
    this.drop(guildId, VoiceCloseCodes.Disconnected);
    this.#byGuild.delete(guildId);
    for (const [ssrc, session] of this.#bySsrc) {
      if (session.seat.guildId === guildId) this.#bySsrc.delete(ssrc);
    }
  }

  /** Closes the socket but keeps the session, so that the bot can resume after close code 4015. */
  drop(guildId: string, closeCode: number): void {
    this.#byGuild.get(guildId)?.close(closeCode);
  }

  renewKeys(guildId: string): void {
    this.#byGuild.get(guildId)?.renewKeys();
  }

  /** Calls the listener with each frame, decrypted and decoded. Returns a function that stops it. */
  onAudio(listener: (frame: AudioFrame) => void): () => void {
    this.#listeners.add(listener);
    return () => this.#listeners.delete(listener);
  }

  async close(): Promise<void> {
    if (!this.#https.listening) return;
    const closed = Promise.all([once(this.#https, "close"), once(this.#udp, "close")]);
    for (const socket of this.#gateway.clients) socket.terminate();
    this.#gateway.close();
    this.#https.close();
    this.#https.closeAllConnections();
    this.#udp.close();
    await closed;
  }

  #receive(datagram: Buffer, from: RemoteInfo): void {
    const answer = answerDiscovery(datagram, from);
    if (answer) {
      this.#udp.send(answer, from.port, from.address);
      return;
    }
    const ssrc = audioSource(datagram);
    const session = ssrc === undefined ? undefined : this.#bySsrc.get(ssrc);
    const frame = session && decryptAudio(datagram, session.transportKey);
    if (!frame) return;

    const { guildId, channelId } = session.seat;
    const arrival = { guildId, channelId, at: Date.now() };
    const pcm = session.receiver.decode(frame);
    if (!pcm) this.unencrypted.push(arrival);
    else for (const listener of this.#listeners) listener({ ...arrival, pcm });
  }
}
