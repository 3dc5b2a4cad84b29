import { randomUUID } from "node:crypto";
import { createSocket } from "node:dgram";
import { once } from "node:events";
import {
  type DiscordGatewayAdapterCreator,
  entersState,
  joinVoiceChannel,
  type VoiceConnection,
  VoiceConnectionStatus,
} from "@discordjs/voice";
import { beforeAll, expect, onTestFinished, test } from "vitest";
import { WebSocket } from "ws";
import {
  makeCertificate,
  type Seat,
  startVoiceServer,
  type VoiceServer,
} from "../../playground/voice/index.ts";
import { Recordings } from "../../src/voice/recordings.ts";
import { eventually, GREEN, startFarEnd } from "../support/notes.ts";

const SEAT: Seat = { guildId: "100", channelId: "200", userId: "300", sessionId: "session" };
const recordings = new Recordings([GREEN]);
beforeAll(() => recordings.prepare());

/** The voice library with none of the bot's care: it sends whatever it is given, at once. */
function joinBare(server: VoiceServer): VoiceConnection {
  const adapterCreator: DiscordGatewayAdapterCreator = (library) => {
    queueMicrotask(() => {
      const state = {
        channel_id: SEAT.channelId,
        user_id: SEAT.userId,
        session_id: SEAT.sessionId,
      };
      library.onVoiceStateUpdate(state as Parameters<typeof library.onVoiceStateUpdate>[0]);
      const { endpoint } = server;
      library.onVoiceServerUpdate({ guild_id: SEAT.guildId, endpoint, token: server.admit(SEAT) });
    });
    return { sendPayload: () => true, destroy: () => {} };
  };
  const connection = joinVoiceChannel({ ...SEAT, adapterCreator, group: randomUUID() });
  onTestFinished(() => connection.destroy());
  return connection;
}

function identity(server: VoiceServer): Record<string, unknown> {
  return {
    server_id: SEAT.guildId,
    user_id: SEAT.userId,
    session_id: SEAT.sessionId,
    token: server.admit(SEAT),
    max_dave_protocol_version: 1,
  };
}

function send(server: VoiceServer, ...messages: (string | Buffer)[]): WebSocket {
  const socket = new WebSocket(`wss://${server.endpoint}?v=8`);
  socket.on("open", () => {
    for (const message of messages) socket.send(message);
  });
  return socket;
}

async function closeCodeAfter(server: VoiceServer, ...messages: (string | Buffer)[]) {
  const [code] = await once(send(server, ...messages), "close");
  return code;
}

test("refuses and records a frame sent before DAVE, and decodes one sent after", async () => {
  const { server, frames } = await startFarEnd();
  let allowDave = (): void => {};
  server.faults.delayDaveUntil = new Promise((resolve) => {
    allowDave = resolve;
  });
  const packet = recordings.packets([GREEN])[5] as Buffer;
  const connection = joinBare(server);

  await entersState(connection, VoiceConnectionStatus.Ready, 15_000);
  connection.playOpusPacket(packet);
  await eventually(() => expect(server.unencrypted).toHaveLength(1));
  expect(frames).toEqual([]);

  allowDave();
  await once(connection, "transitioned");
  connection.playOpusPacket(packet);
  await eventually(() => expect(frames).toHaveLength(1));
  expect(frames[0]).toMatchObject({ guildId: SEAT.guildId, channelId: SEAT.channelId });
  expect(frames[0]?.pcm).toHaveLength(1920);
  expect(frames[0]?.pcm.some((level) => level > 5000)).toBe(true);
  expect(server.unencrypted).toHaveLength(1);
});

test.each([
  [{ token: "wrong" }, 4004],
  [{ user_id: "301" }, 4004],
  [{ session_id: "stale" }, 4006],
  [{ server_id: "101" }, 4011],
  [{ max_dave_protocol_version: 0 }, 4017],
  [{ token: 7 }, 4002],
])("closes an Identify with %o as %i", async (change, code) => {
  const { server } = await startFarEnd();
  const identify = JSON.stringify({ op: 0, d: { ...identity(server), ...change } });
  expect(await closeCodeAfter(server, identify)).toBe(code);
});

test("closes a socket that breaks the order or the form of the handshake", async () => {
  const { server } = await startFarEnd();
  const identify = JSON.stringify({ op: 0, d: identity(server) });
  const select = JSON.stringify({ op: 1, d: { protocol: "udp", data: { mode: "plain" } } });
  expect(await closeCodeAfter(server, "{")).toBe(4002);
  expect(await closeCodeAfter(server, select)).toBe(4003);
  expect(await closeCodeAfter(server, identify, identify)).toBe(4005);
  expect(await closeCodeAfter(server, identify, select)).toBe(4016);
  expect(await closeCodeAfter(server, identify, Buffer.from([26, 1, 2, 3]))).toBe(4020);
});

test("ignores datagrams that are not a seated bot's audio", async () => {
  const { server, frames } = await startFarEnd();
  const socket = send(server, JSON.stringify({ op: 0, d: identity(server) }));
  const { port, ssrc } = await new Promise<{ port: number; ssrc: number }>((resolve) => {
    socket.on("message", (data) => {
      const { op, d } = JSON.parse(String(data));
      if (op === 2) resolve(d);
    });
  });
  const udp = createSocket("udp4");
  onTestFinished(() => void udp.close());
  const wrongKey = Buffer.alloc(60, 0x80);
  wrongKey.writeUInt32BE(ssrc, 8);
  const discovery = Buffer.alloc(74);
  discovery.writeUInt16BE(1);
  for (const datagram of [Buffer.alloc(1), Buffer.alloc(60, 0x80), wrongKey, discovery]) {
    udp.send(datagram, port, "127.0.0.1");
  }

  const [answer] = await once(udp, "message");
  expect(answer.readUInt16BE(72)).toBe(udp.address().port);
  expect([...frames, ...server.unencrypted]).toEqual([]);
});

test("refuses a web page", async () => {
  const { server } = await startFarEnd();
  const socket = new WebSocket(`wss://${server.endpoint}?v=8`, { origin: "http://127.0.0.1:1" });
  const [error] = await once(socket, "error");
  expect(error.message).toContain("401");
});

test("TLS verification is on: a certificate that was not trusted fails", async () => {
  const server = await startVoiceServer({ certificate: await makeCertificate() });
  onTestFinished(() => server.close());
  const [error] = await once(new WebSocket(`wss://${server.endpoint}?v=8`), "error");
  expect(error.code).toMatch(/CERT|SIGNATURE/);
});
