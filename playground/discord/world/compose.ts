import { type APIMessageTopLevelComponent, MessageFlags } from "discord-api-types/v10";
import { invalidField, type Path, unforeseeable } from "../base/errors.ts";
import { filesAfter, resolveReferences, type Uploads } from "../content/attach.ts";
import { type Contents, Frame, textBlocks } from "../content/frame.ts";
import { checkLayout } from "../content/layout-rules.ts";
import { pingsIn } from "../content/pings.ts";
import { MAX_RENDERED_NODES, renderedNodes } from "../validation/emoji.ts";
import {
  type AllowedMentions,
  embedTexts,
  type MessageBody,
  messageBody,
} from "../validation/message-body.ts";
import { parseBody } from "../validation/parse.ts";
import { identifyComponents } from "../validation/tree.ts";
import { LocalMessage, type Placement } from "./message.ts";
import type { Message } from "./model.ts";
import type { World } from "./world.ts";

const { Ephemeral, IsComponentsV2, Loading, SuppressEmbeds, SuppressNotifications } = MessageFlags;
const EDITABLE_FLAGS = IsComponentsV2 | SuppressEmbeds;
const FIXED_FLAGS = Ephemeral | SuppressNotifications;
const BLANK: Contents = { content: "", embeds: [], components: [], files: [], flags: 0 };

const DEFAULT_MENTIONS: Record<Draft["via"], AllowedMentions> = {
  token: { parse: ["users"] },
  channel: { parse: ["users", "roles", "everyone"] },
};

/** A message or an edit as the bot sent it. */
export interface Draft {
  body: MessageBody;
  uploads: Uploads;
  via: "token" | "channel";
  /** The path to the message inside the request's body, for error messages. */
  at: Path;
}

export function readDraft(
  { body, uploads }: { body: unknown; uploads: Uploads },
  via: Draft["via"],
  at: Path = [],
): Draft {
  return { body: parseBody(messageBody, body ?? {}, at), uploads, via, at };
}

function flagsAfter({ body, at }: Draft, before: number): number {
  const asked = body.flags ?? before;
  if (before & IsComponentsV2 && !(asked & IsComponentsV2)) {
    const message = "The IS_COMPONENTS_V2 flag cannot be removed from a message";
    throw invalidField([...at, "flags"], "MESSAGE_CANNOT_REMOVE_COMPONENTS_V2_FLAG", message);
  }
  return (before & FIXED_FLAGS) | (asked & EDITABLE_FLAGS);
}

function contentsAfter(world: World, draft: Draft, before: Contents): Contents {
  const { body, uploads, at } = draft;
  // The schema has checked each field, but cannot express the API's unions of button styles.
  const components = body.components as APIMessageTopLevelComponent[] | null | undefined;
  const contents: Contents = {
    content: body.content === undefined ? before.content : (body.content ?? ""),
    embeds: body.embeds === undefined ? before.embeds : (body.embeds ?? []),
    components: components === undefined ? before.components : (components ?? []),
    files: filesAfter(world.files, {
      listed: body.attachments,
      uploads,
      existing: before.files,
      at,
    }),
    flags: flagsAfter(draft, before.flags),
  };
  checkLayout(contents, at);
  if (components) {
    identifyComponents(components, [...at, "components"]);
    world.emojis.checkComponents(contents, [...at, "components"], world.profile === "worst");
    resolveReferences(contents, [...at, "components"]);
  }
  return contents;
}

/**
 * Reports text with too many emoji and formatting nodes. Discord accepts it, but its apps cut it
 * short.
 */
function reportOverfullText(world: World, blocks: readonly string[]): void {
  for (const block of blocks) {
    const nodes = block.length > MAX_RENDERED_NODES ? renderedNodes(block) : 0;
    if (nodes <= MAX_RENDERED_NODES) continue;
    const detail = `A text block has ${nodes} emoji and formatting nodes.`;
    world.log.report({ kind: "render-limit", detail });
  }
}

function compose(world: World, draft: Draft, before: Contents, edited: boolean): Frame {
  const contents = contentsAfter(world, draft, before);
  const blocks = textBlocks(contents);
  reportOverfullText(world, [...blocks, ...contents.embeds.flatMap(embedTexts)]);
  const pings = pingsIn(blocks, draft.body.allowed_mentions ?? DEFAULT_MENTIONS[draft.via]);
  return new Frame(contents, world.clock.now(), edited, pings);
}

export function postMessage(world: World, placement: Placement, draft: Draft): Message {
  const silent = (draft.body.flags ?? 0) & SuppressNotifications;
  const flags = silent | (placement.viewer ? Ephemeral : 0);
  return LocalMessage.post(world, placement, compose(world, draft, { ...BLANK, flags }, false));
}

/** The "thinking…" message of a deferred reply. */
export function postPlaceholder(world: World, placement: Placement): Message {
  const flags = Loading | (placement.viewer ? Ephemeral : 0);
  return LocalMessage.post(
    world,
    placement,
    new Frame({ ...BLANK, flags }, world.clock.now(), false, []),
  );
}

export function isPlaceholder(message: Message): boolean {
  return (message.frame.flags & Loading) !== 0;
}

export function editMessage(world: World, message: Message, draft: Draft): void {
  if (
    world.profile === "worst" &&
    draft.uploads.size > 0 &&
    (draft.body.flags ?? 0) & IsComponentsV2
  ) {
    const code = "UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND";
    const path = [...draft.at, "components"];
    throw unforeseeable(invalidField(path, code, "The referenced attachment was not found."));
  }
  message.edit(compose(world, draft, message.frame, !isPlaceholder(message)));
}
