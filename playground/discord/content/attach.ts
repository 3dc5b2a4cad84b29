import {
  type APIMessageComponent,
  type APIUnfurledMediaItem,
  ComponentType,
} from "discord-api-types/v10";
import { invalidField, type Path } from "../base/errors.ts";
import { MAX_ATTACHMENTS, type MessageBody } from "../validation/message-body.ts";
import { pathTo } from "../validation/tree.ts";
import type { FileStore, StoredFile, Upload } from "./files.ts";
import { allComponents, type Contents } from "./frame.ts";

const ATTACHMENT_SCHEME = "attachment://";

/** Uploaded files, keyed by the n in the name of their `files[n]` form part. */
export type Uploads = ReadonlyMap<string, Upload>;

export interface Attaching {
  listed: MessageBody["attachments"];
  uploads: Uploads;
  existing: readonly StoredFile[];
  at: Path;
}

/**
 * The message's files after a request. If the request lists attachments, only those are kept.
 * Uploads are always added.
 */
export function filesAfter(store: FileStore, attaching: Attaching): StoredFile[] {
  const { listed, uploads, existing, at } = attaching;
  listed?.forEach(({ id }, index) => {
    if (uploads.has(id) || existing.some((file) => file.id === id)) return;
    const path = [...at, "attachments", index];
    throw invalidField(path, "ATTACHMENT_NOT_FOUND", "Attachment data not found");
  });
  const kept = existing.filter(
    (file) => listed === undefined || listed?.some(({ id }) => id === file.id),
  );
  if (kept.length + uploads.size > MAX_ATTACHMENTS) {
    const message = `Must be ${MAX_ATTACHMENTS} or fewer in length.`;
    throw invalidField([...at, "attachments"], "BASE_TYPE_MAX_LENGTH", message);
  }
  const added = [...uploads].map(([slot, { name, data }]) => {
    const details = listed?.find(({ id }) => id === slot);
    return store.store(
      { name: details?.filename ?? name, data },
      details?.description ?? undefined,
    );
  });
  return [...kept, ...added];
}

function listMedia(component: APIMessageComponent): APIUnfurledMediaItem[] {
  switch (component.type) {
    case ComponentType.File:
      return [component.file];
    case ComponentType.Thumbnail:
      return [component.media];
    case ComponentType.MediaGallery:
      return component.items.map((item) => item.media);
    default:
      return [];
  }
}

/** Rewrites each attachment:// reference, in place, to the address of its file. */
export function resolveReferences(contents: Contents, at: Path): void {
  for (const component of allComponents(contents)) {
    for (const media of listMedia(component)) {
      if (!media.url.startsWith(ATTACHMENT_SCHEME)) continue;
      const name = media.url.slice(ATTACHMENT_SCHEME.length);
      const file = contents.files.findLast((it) => it.name === name);
      if (!file) {
        throw invalidField(
          [...at, ...(pathTo(media, contents.components) ?? []), "url"],
          "UNFURLED_MEDIA_ITEM_REFERENCED_ATTACHMENT_NOT_FOUND",
          `The referenced attachment ("${media.url}") was not found.`,
        );
      }
      media.url = file.url;
      media.proxy_url = file.url;
      media.content_type = file.contentType;
      media.attachment_id = file.id;
      if (component.type === ComponentType.File) {
        component.name = file.name;
        component.size = file.data.length;
      }
    }
  }
}
