import { DAVE_PROTOCOL_VERSION, DAVESession } from "@snazzah/davey";
import { createCodec, SILENT_PACKET } from "../../src/voice/recordings.ts";
import type { ExternalSender } from "./external-sender.ts";
import type { Seat } from "./protocol.ts";

/** The made-up user who listens in every channel. */
export const RECEIVER_USER_ID = "1";

// davey declares these in const enums, which cannot be imported file by file.
const APPEND_PROPOSALS = 0;
const AUDIO = 0;
/** Ends every frame that DAVE has encrypted. */
const DAVE_MARKER = Buffer.from([0xfa, 0xfa]);

/** Decrypts and decodes the bot's audio, as a player's Discord app does. */
export class AudioReceiver {
  readonly #seat: Seat;
  readonly #codec = createCodec();
  #group: DAVESession | undefined;

  constructor(seat: Seat) {
    this.#seat = seat;
  }

  /**
   * Creates an encryption group with the bot in it, and returns the Welcome message that lets the
   * bot join.
   */
  welcome(keyPackage: Buffer, sender: ExternalSender): Buffer {
    const { channelId, userId } = this.#seat;
    const group = new DAVESession(DAVE_PROTOCOL_VERSION, RECEIVER_USER_ID, channelId);
    group.setExternalSender(sender.introduction());
    const proposals = sender.proposeAdding(keyPackage, channelId);
    const { commit, welcome } = group.processProposals(APPEND_PROPOSALS, proposals, [userId]);
    if (!commit || !welcome) throw new Error("The key package added no one to the group");
    group.processCommit(commit);
    this.#group = group;
    return welcome;
  }

  /** Decodes one frame to PCM. Returns undefined if it is not encrypted for this group. */
  decode(frame: Buffer): Int16Array | undefined {
    const opus = frame.equals(SILENT_PACKET) ? frame : this.#decrypt(frame);
    // Copied out of Node's shared pool, so that a listener may use the whole of `buffer`.
    return opus && new Int16Array(Uint8Array.from(this.#codec.decode(opus)).buffer);
  }

  #decrypt(frame: Buffer): Buffer | undefined {
    if (!frame.subarray(-DAVE_MARKER.length).equals(DAVE_MARKER)) return undefined;
    try {
      return this.#group?.decrypt(this.#seat.userId, AUDIO, frame);
    } catch {
      return undefined;
    }
  }
}
