import type { IncomingMessage } from "node:http";
import { finished } from "node:stream/promises";
import { Busboy } from "@fastify/busboy";
import { type ApiError, invalidField, refusal } from "../base/errors.ts";
import type { Uploads } from "../content/attach.ts";
import { MAX_FILE_BYTES, type Upload } from "../content/files.ts";

const MAX_REQUEST_BYTES = 25 * 1024 * 1024;
const FILE_FIELD = /^files\[(\d+)\]$/;
const NO_UPLOADS: Uploads = new Map();

export interface Received {
  body: unknown;
  uploads: Uploads;
  /**
   * Why the body cannot be read. It is thrown later, so that the request is still logged and
   * authenticated.
   */
  unreadable?: ApiError;
}

function unreadable(error: ApiError): Received {
  return { body: undefined, uploads: NO_UPLOADS, unreadable: error };
}

/** Resolves to nothing for a body over the limit, which is read to its end but not kept. */
function collect(request: IncomingMessage): Promise<Buffer | undefined> {
  return new Promise((resolve, reject) => {
    const chunks: Buffer[] = [];
    let size = 0;
    request.on("data", (chunk: Buffer) => {
      size += chunk.length;
      if (size <= MAX_REQUEST_BYTES) chunks.push(chunk);
    });
    request.on("end", () => resolve(size <= MAX_REQUEST_BYTES ? Buffer.concat(chunks) : undefined));
    request.on("error", reject);
  });
}

/** Node's own parser blocks for long on a large file, and the benchmark would blame the bot. */
async function readForm(bytes: Buffer, contentType: string): Promise<Received> {
  const form = new Busboy({
    headers: { "content-type": contentType },
    preservePath: true,
    limits: { fieldSize: MAX_REQUEST_BYTES },
  });
  const uploads = new Map<string, Upload>();
  let json = "{}";
  form.on("field", (field, value) => {
    if (field === "payload_json") json = value;
  });
  form.on("file", (field, stream, name) => {
    const chunks: Buffer[] = [];
    const slot = FILE_FIELD.exec(field)?.[1];
    stream.on("data", (chunk: Buffer) => chunks.push(chunk));
    stream.on("end", () => slot && uploads.set(slot, { name, data: Buffer.concat(chunks) }));
    stream.on("error", (error) => form.destroy(error));
  });
  await finished(form.end(bytes));
  const isTooLarge = [...uploads.values()].some(({ data }) => data.length > MAX_FILE_BYTES);
  return isTooLarge ? unreadable(refusal("tooLarge")) : { body: JSON.parse(json), uploads };
}

/** Rejects only if the client went away before it had sent everything. */
export async function readBody(request: IncomingMessage): Promise<Received> {
  const bytes = await collect(request);
  if (!bytes) return unreadable(refusal("tooLarge"));
  if (bytes.length === 0) return { body: undefined, uploads: NO_UPLOADS };
  const contentType = request.headers["content-type"] ?? "";
  try {
    if (contentType.startsWith("multipart/form-data")) return await readForm(bytes, contentType);
    if (contentType.startsWith("application/json")) {
      return { body: JSON.parse(bytes.toString()), uploads: NO_UPLOADS };
    }
  } catch {
    return unreadable(refusal("invalidJson"));
  }
  return unreadable(invalidField([], "CONTENT_TYPE_INVALID", "Expected JSON or multipart."));
}
