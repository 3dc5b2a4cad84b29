import * as z from "zod";
import { failsWith } from "./parse.ts";

const MAX_IMAGE_BYTES = 256 * 1024;
const DATA_URI = /^data:(image\/\w+);base64,([A-Za-z0-9+/]+={0,2})$/;

/** What the first bytes of each kind of image are, read as Latin-1. */
const SIGNATURES: Readonly<Record<string, RegExp>> = {
  "image/png": /^\x89PNG\r\n/,
  "image/jpeg": /^\xff\xd8\xff/,
  "image/gif": /^GIF8[79]a/,
  "image/webp": /^RIFF.{4}WEBP/s,
  "image/avif": /^.{4}ftypavi[fs]/s,
};
const SIGNATURE_BYTES = 12;

const name = z.string().regex(/^\w{2,32}$/);

const image = z
  .string()
  .transform((uri) => {
    const [, contentType = "", base64 = ""] = DATA_URI.exec(uri) ?? [];
    return { contentType, data: Buffer.from(base64, "base64") };
  })
  .refine(
    ({ contentType, data }) =>
      SIGNATURES[contentType]?.test(data.toString("latin1", 0, SIGNATURE_BYTES)),
    failsWith("IMAGE_INVALID", "Invalid image data"),
  )
  .refine(
    ({ data }) => data.length <= MAX_IMAGE_BYTES,
    failsWith("BINARY_TYPE_MAX_SIZE", "File cannot be larger than 256.0 kb."),
  );

export const newEmojiBody = z.object({ name, image });
export const emojiChangeBody = z.object({ name: name.optional() });
