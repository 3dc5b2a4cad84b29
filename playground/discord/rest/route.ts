import type { Hub } from "../hub.ts";
import type { Interaction } from "../interactions/interaction.ts";
import type { RouteName } from "../journal.ts";
import type { Uploads } from "../messages/attach.ts";
import type { RateLimits } from "./rate-limits.ts";

/** A request as a route sees it. */
export interface Call {
  hub: Hub;
  limits: RateLimits;
  params: Readonly<Record<string, string | undefined>>;
  query: URLSearchParams;
  body: unknown;
  uploads: Uploads;
  /** The one whose token is in the path, if Discord remembers it. */
  interaction: Interaction | undefined;
  /** Sent with the answer, even a refusal. */
  headers: Record<string, string>;
}

/** Returns the body of a 200, or nothing for a 204. Refuses by throwing an ApiError. */
export type Handler = (call: Call) => object | undefined;

export interface Route {
  name: RouteName;
  /** Routes with a token in the path need no Authorization and escape the global limit. */
  auth: "bot" | "token";
  methods: Readonly<Record<string, Handler>>;
}
