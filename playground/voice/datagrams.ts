import { createDecipheriv } from "node:crypto";
import type { RemoteInfo } from "node:dgram";

export const TRANSPORT_MODE = "aead_aes256_gcm_rtpsize";
export const TRANSPORT_KEY_BYTES = 32;

const DISCOVERY = { bytes: 74, request: 1, response: 2, addressAt: 8, portAt: 72 };
const RTP = { headerBytes: 12, firstByte: 0x80, ssrcAt: 8 };
const TAG_BYTES = 16;
const COUNTER_BYTES = 4;
const NONCE_BYTES = 12;

/** Answers an IP discovery request. Returns undefined for any other datagram. */
export function answerDiscovery(datagram: Buffer, from: RemoteInfo): Buffer | undefined {
  if (datagram.length !== DISCOVERY.bytes || datagram.readUInt16BE() !== DISCOVERY.request) {
    return undefined;
  }
  const answer = Buffer.from(datagram).fill(0, DISCOVERY.addressAt);
  answer.writeUInt16BE(DISCOVERY.response);
  answer.write(from.address, DISCOVERY.addressAt);
  answer.writeUInt16BE(from.port, DISCOVERY.portAt);
  return answer;
}

/** The sender's id (its SSRC) if the datagram is audio, and otherwise undefined. */
export function audioSource(datagram: Buffer): number | undefined {
  const isAudio =
    datagram.length > RTP.headerBytes + TAG_BYTES + COUNTER_BYTES && datagram[0] === RTP.firstByte;
  return isAudio ? datagram.readUInt32BE(RTP.ssrcAt) : undefined;
}

/**
 * Removes the transport encryption, leaving the end-to-end (DAVE) layer. Undefined if the key is
 * wrong.
 */
export function decryptAudio(datagram: Buffer, key: Buffer): Buffer | undefined {
  const counterAt = datagram.length - COUNTER_BYTES;
  const tagAt = counterAt - TAG_BYTES;
  const nonce = Buffer.alloc(NONCE_BYTES);
  datagram.copy(nonce, 0, counterAt);
  const cipher = createDecipheriv("aes-256-gcm", key, nonce);
  cipher.setAAD(datagram.subarray(0, RTP.headerBytes));
  cipher.setAuthTag(datagram.subarray(tagAt, counterAt));
  const frame = cipher.update(datagram.subarray(RTP.headerBytes, tagAt));
  try {
    return Buffer.concat([frame, cipher.final()]);
  } catch {
    return undefined;
  }
}
