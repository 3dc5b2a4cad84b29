import type { IncomingMessage, ServerResponse } from "node:http";
import { ComponentType, RESTJSONErrorCodes } from "discord-api-types/v10";
import type { Clock } from "../../../src/lib/clock.ts";
import { ApiError, invalidBody, invalidField, type Path, unforeseeable } from "../base/errors.ts";
import type { Snowflakes } from "../base/snowflakes.ts";
import { pathTo } from "../validation/tree.ts";
import { allComponents, type Contents } from "./frame.ts";

export const EMOJIS_PATH = "/emojis";
export const MAX_EMOJIS = 2000;
/** Up to 4% of the requests with a sound emoji on a button are reported to have been refused. */
const REFUSE_EVERY = 25;

export interface EmojiImage {
  contentType: string;
  data: Buffer;
}

export interface StoredEmoji {
  readonly id: string;
  name: string;
  readonly image: EmojiImage | undefined;
}

/** The application's own emoji. It also stands in for the CDN that serves their pictures. */
export class EmojiStore {
  readonly #clock: Clock;
  readonly #ids: Snowflakes;
  readonly #byId = new Map<string, StoredEmoji>();
  #requestsWithEmoji = 0;

  constructor(clock: Clock, ids: Snowflakes) {
    this.#clock = clock;
    this.#ids = ids;
  }

  get all(): StoredEmoji[] {
    return [...this.#byId.values()];
  }

  find(id: string): StoredEmoji | undefined {
    return this.#byId.get(id);
  }

  named(name: string): StoredEmoji | undefined {
    return this.all.find((emoji) => emoji.name === name);
  }

  /** A test that draws nothing may leave out the image. */
  add(name: string, image?: EmojiImage): StoredEmoji {
    this.#checkFree(name);
    if (this.#byId.size >= MAX_EMOJIS) {
      const message = `Maximum number of emojis reached (${MAX_EMOJIS})`;
      throw new ApiError(400, { message, code: RESTJSONErrorCodes.MaximumNumberOfEmojisReached });
    }
    const emoji = { id: this.#ids.at(this.#clock.now()), name, image };
    this.#byId.set(emoji.id, emoji);
    return emoji;
  }

  rename(emoji: StoredEmoji, name: string): void {
    if (name !== emoji.name) this.#checkFree(name);
    emoji.name = name;
  }

  delete(id: string): void {
    this.#byId.delete(id);
  }

  /** Refuses an unknown emoji on a button or an option. In text, Discord lets one through. */
  checkComponents(contents: Contents, at: Path, isUnreliable: boolean): void {
    const used = allComponents(contents)
      .flatMap((it): object[] => (it.type === ComponentType.StringSelect ? it.options : [it]))
      .flatMap((it) => {
        const { emoji } = it as { emoji?: { id: string } };
        return emoji?.id === undefined ? [] : emoji;
      });
    const refuse = (emojis: object[]): ApiError =>
      invalidBody(
        emojis.map((emoji) => ({
          path: [...at, ...(pathTo(emoji, contents.components) ?? []), "id"],
          code: "COMPONENT_INVALID_EMOJI",
          message: "Invalid emoji",
        })),
      );
    const unknown = used.filter(({ id }) => !this.#byId.has(id));
    if (unknown.length > 0) throw refuse(unknown);
    if (isUnreliable && used.length > 0 && ++this.#requestsWithEmoji % REFUSE_EVERY === 0)
      throw unforeseeable(refuse(used.slice(0, 1)));
  }

  serve({ url = "" }: IncomingMessage, response: ServerResponse): void {
    const image = this.find(url.slice(`${EMOJIS_PATH}/`.length))?.image;
    if (!image) {
      response.writeHead(404).end("Not found.");
      return;
    }
    response.writeHead(200, {
      "content-type": image.contentType,
      // An id never gets another picture, and a board would flicker if each were fetched again.
      "cache-control": "max-age=86400, immutable",
      "x-content-type-options": "nosniff",
    });
    response.end(image.data);
  }

  #checkFree(name: string): void {
    if (!this.named(name)) return;
    const message = "An emoji with this name already exists for this application.";
    throw invalidField(["name"], "APPLICATION_EMOJI_NAME_ALREADY_TAKEN", message);
  }
}
