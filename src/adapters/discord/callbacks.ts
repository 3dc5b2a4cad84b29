import { DefaultUserAgent, type REST } from "discord.js";
import { getGlobalDispatcher } from "undici";

const HEADERS = ["content-type", "application/json", "user-agent", DefaultUserAgent];

/** A status of 0 means that no answer came. */
export interface Answer {
  status: number;
  /** From the JSON of a refusal. */
  code?: unknown;
  retry_after?: unknown;
  message?: unknown;
}

/** Tries once, and never rejects. */
export type PostCallback = (route: string, json: string) => Promise<Answer>;

/**
 * Posts interaction callbacks straight to undici, the client beneath discord.js. They have no bucket
 * and no authorisation, and its general machinery for them costs more CPU than a game's whole move.
 */
export function callbackPoster({ api, version, timeout }: REST["options"]): PostCallback {
  const { origin, pathname } = new URL(`${api}/v${version}`);
  return (route, body) =>
    new Promise((resolve) => {
      const path = pathname + route;
      getGlobalDispatcher().dispatch(
        {
          origin,
          path,
          method: "POST",
          headers: HEADERS,
          body,
          headersTimeout: timeout,
          bodyTimeout: timeout,
        },
        new Reader(resolve),
      );
    });
}

class Reader {
  private status = 0;
  private readonly chunks: Buffer[] = [];

  constructor(private readonly resolve: (answer: Answer) => void) {}

  onConnect(): void {}

  onHeaders(status: number): boolean {
    this.status = status;
    return true;
  }

  onData(chunk: Buffer): boolean {
    this.chunks.push(chunk);
    return true;
  }

  onComplete(): void {
    const { status, chunks } = this;
    this.resolve(chunks.length > 0 ? { ...fieldsOf(Buffer.concat(chunks)), status } : { status });
  }

  onError(): void {
    this.resolve({ status: 0 });
  }
}

/** A proxy's error page is not JSON. */
function fieldsOf(body: Buffer): object {
  try {
    return JSON.parse(body.toString());
  } catch {
    return {};
  }
}
