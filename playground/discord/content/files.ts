import type { IncomingMessage, ServerResponse } from "node:http";
import { extname } from "node:path";
import type { APIAttachment } from "discord-api-types/v10";
import type { Clock } from "../../../src/lib/clock.ts";
import type { History } from "../base/history.ts";
import type { Snowflakes } from "../base/snowflakes.ts";

export const FILES_PATH = "/attachments";
export const MAX_FILE_BYTES = 10 * 1024 * 1024;

const CONTENT_TYPES: Readonly<Record<string, string>> = {
  ".png": "image/png",
  ".jpg": "image/jpeg",
  ".jpeg": "image/jpeg",
  ".gif": "image/gif",
  ".webp": "image/webp",
  ".csv": "text/csv; charset=utf-8",
  ".txt": "text/plain; charset=utf-8",
  ".json": "application/json; charset=utf-8",
};

export interface Upload {
  name: string;
  data: string | Uint8Array;
}

export interface StoredFile {
  readonly id: string;
  readonly name: string;
  readonly description: string | undefined;
  readonly contentType: string;
  readonly data: Buffer;
  readonly url: string;
  downloads: number;
}

export function attachmentPayload(file: StoredFile): APIAttachment {
  return {
    id: file.id,
    filename: file.name,
    size: file.data.length,
    url: file.url,
    proxy_url: file.url,
    content_type: file.contentType,
    ...(file.description && { description: file.description }),
  };
}

interface Dependencies {
  clock: Clock;
  ids: Snowflakes;
  origin: string;
  history: History;
}

/** Stands in for Discord's CDN. */
export class FileStore {
  readonly #dependencies: Dependencies;
  readonly #byPath = new Map<string, StoredFile>();

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
  }

  get all(): StoredFile[] {
    return [...this.#byPath.values()];
  }

  store({ name, data }: Upload, description?: string): StoredFile {
    const { ids, clock, origin, history } = this.#dependencies;
    const id = ids.at(clock.now());
    const url = new URL(`${FILES_PATH}/${id}/${encodeURIComponent(name)}`, origin);
    const file = {
      id,
      name,
      description,
      contentType: CONTENT_TYPES[extname(name).toLowerCase()] ?? "application/octet-stream",
      data: Buffer.from(data),
      url: url.href,
      downloads: 0,
    };
    this.#byPath.set(url.pathname, file);
    for (const oldest of this.#byPath.keys()) {
      if (this.#byPath.size <= history.files) break;
      this.#byPath.delete(oldest);
    }
    return file;
  }

  serve(request: IncomingMessage, response: ServerResponse): void {
    const file = this.#byPath.get(request.url?.split("?")[0] ?? "");
    if (!file) {
      response.writeHead(404).end("Not found.");
      return;
    }
    file.downloads++;
    // Uploads are served from the page's origin, so the browser must never run one as a page.
    response.writeHead(200, {
      "content-type": file.contentType,
      "content-length": file.data.length,
      "content-disposition": file.contentType.startsWith("image/") ? "inline" : "attachment",
      "x-content-type-options": "nosniff",
    });
    response.end(file.data);
  }
}
