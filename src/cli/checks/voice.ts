import { OperatorError } from "../../lib/operator-error.ts";
import { CHANNELS, createCodec, FRAME_SAMPLES } from "../../voice/opus.ts";

const REINSTALL = "Install Tiletone again, with optional dependencies allowed.";

export function checkOpus(): string {
  try {
    const codec = createCodec();
    const frame = Buffer.alloc(FRAME_SAMPLES * CHANNELS * Int16Array.BYTES_PER_ELEMENT);
    codec.decode(codec.encode(frame, FRAME_SAMPLES));
    return "a frame was encoded and decoded";
  } catch (error) {
    throw new OperatorError(`The encoder failed (${firstLine(error)}). ${REINSTALL}`);
  }
}

export async function checkDave(): Promise<string> {
  try {
    const { DAVESession, DAVE_PROTOCOL_VERSION } = await import("@snazzah/davey");
    new DAVESession(DAVE_PROTOCOL_VERSION, "1", "1").getSerializedKeyPackage();
    return `protocol version ${DAVE_PROTOCOL_VERSION} made a key package`;
  } catch (error) {
    throw new OperatorError(`Voice encryption failed (${firstLine(error)}). ${REINSTALL}`);
  }
}

const firstLine = (error: unknown): string | undefined => (error as Error).message.split("\n")[0];
