import * as z from "zod";
import { MAX_COMPONENTS, topLevelComponent } from "./components.ts";
import {
  allDifferent,
  characterCount,
  failsWith,
  REPEATED,
  snowflake,
  text,
  withoutNulls,
} from "./parse.ts";

export const MAX_ATTACHMENTS = 10;
const MAX_CONTENT = 2000;
const MAX_EMBEDS = 10;
const MAX_EMBED_TEXT = 6000;

const image = z.object({ url: z.string() }).optional();

const embed = z.object({
  title: text(0, 256).optional(),
  description: text(0, 4096).optional(),
  url: z.url().max(2048).optional(),
  timestamp: z.iso.datetime({ offset: true, local: true }).optional(),
  color: z.int().min(0).max(0xffffff).optional(),
  footer: z.object({ text: text(1, 2048), icon_url: z.string().optional() }).optional(),
  author: z.object({ name: text(1, 256), icon_url: z.string().optional() }).optional(),
  fields: z
    .array(z.object({ name: text(0, 256), value: text(0, 1024), inline: z.boolean().optional() }))
    .max(25)
    .optional(),
  image,
  thumbnail: image,
});

export type Embed = z.infer<typeof embed>;

export function embedTexts({ author, title, description, fields = [], footer }: Embed): string[] {
  const inFields = fields.flatMap(({ name, value }) => [name, value]);
  return [author?.name, title, description, ...inFields, footer?.text].flatMap((it) => it || []);
}

const embeds = z
  .array(embed)
  .max(MAX_EMBEDS)
  .refine(
    (all) => characterCount(all.flatMap(embedTexts).join("")) <= MAX_EMBED_TEXT,
    failsWith("MAX_EMBED_SIZE_EXCEEDED", `Embed size exceeds maximum size of ${MAX_EMBED_TEXT}`),
  );

const mentionedIds = z.array(snowflake).max(100).refine(allDifferent, REPEATED).nullish();

const allowedMentions = z
  .object({
    parse: z.array(z.enum(["users", "roles", "everyone"])).nullish(),
    users: mentionedIds,
    roles: mentionedIds,
  })
  .refine(
    (it) => !it.parse?.some((kind) => kind !== "everyone" && it[kind]?.length),
    failsWith("MESSAGE_ALLOWED_MENTIONS_PARSE_EXCLUSIVE", "A kind is both parsed and listed"),
  );

const attachment = z.object({
  id: z.union([snowflake, z.int().min(0)]).transform(String),
  filename: text(1, 1024).nullish(),
  description: text(0, 1024).nullish(),
});

/** In an edit, an absent field keeps its value and a null one is cleared. */
export const messageBody = z.object({
  content: text(0, MAX_CONTENT).nullish(),
  embeds: z.preprocess(withoutNulls, embeds).nullish(),
  components: z.preprocess(withoutNulls, z.array(topLevelComponent).max(MAX_COMPONENTS)).nullish(),
  attachments: z.array(attachment).max(MAX_ATTACHMENTS).nullish(),
  allowed_mentions: allowedMentions.nullish(),
  flags: z.int32().min(0).nullish(),
});

export type MessageBody = z.infer<typeof messageBody>;
export type AllowedMentions = z.infer<typeof allowedMentions>;
