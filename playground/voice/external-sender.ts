import { generateKeyPairSync, sign } from "node:crypto";

// Values from RFC 9420 (MLS), on which DAVE is built.
const MLS_1_0 = 1;
const PUBLIC_MESSAGE = 1;
const SENDER_EXTERNAL = 2;
const CONTENT_PROPOSAL = 2;
const PROPOSAL_ADD = 1;
const CREDENTIAL_BASIC = 1;
const SIGNATURE_LABEL = "MLS 1.0 FramedContentTBS";
/** An uncompressed P-256 point, with which the key's SPKI form ends. */
const PUBLIC_KEY_BYTES = 65;

/** The voice server's part in a DAVE group: it may propose members, but holds no media key. */
export class ExternalSender {
  readonly #keys = generateKeyPairSync("ec", { namedCurve: "P-256" });

  /** The public key and credential that every member must put in its group. */
  introduction(): Buffer {
    const spki = this.#keys.publicKey.export({ type: "spki", format: "der" });
    return Buffer.concat([
      vector(spki.subarray(-PUBLIC_KEY_BYTES)),
      uint(CREDENTIAL_BASIC, 2),
      vector(Buffer.from("playground")),
    ]);
  }

  /** A list of one signed proposal: to add this key package's owner to a group just created. */
  proposeAdding(keyPackage: Buffer, channelId: string): Buffer {
    const groupId = uint(BigInt(channelId), 8);
    const epoch = uint(0, 8);
    const sender = Buffer.concat([uint(SENDER_EXTERNAL, 1), uint(0, 4)]);
    const authenticatedData = Buffer.alloc(0);
    const message = Buffer.concat([
      uint(MLS_1_0, 2),
      uint(PUBLIC_MESSAGE, 2),
      vector(groupId),
      epoch,
      sender,
      vector(authenticatedData),
      uint(CONTENT_PROPOSAL, 1),
      uint(PROPOSAL_ADD, 2),
      keyPackage,
    ]);
    const labelled = Buffer.concat([vector(Buffer.from(SIGNATURE_LABEL)), vector(message)]);
    const signature = sign("sha256", labelled, this.#keys.privateKey);
    return vector(Buffer.concat([message, vector(signature)]));
  }
}

function uint(value: number | bigint, bytes: number): Buffer {
  const wide = Buffer.alloc(8);
  wide.writeBigUInt64BE(BigInt(value));
  return wide.subarray(-bytes);
}

/**
 * Prefixes bytes with their length. The length's top two bits say whether it takes one, two or four
 * bytes.
 */
function vector(content: Buffer): Buffer {
  const { length } = content;
  if (length < 2 ** 6) return Buffer.concat([uint(length, 1), content]);
  if (length < 2 ** 14) return Buffer.concat([uint(2 ** 14 + length, 2), content]);
  return Buffer.concat([uint(2 ** 31 + length, 4), content]);
}
