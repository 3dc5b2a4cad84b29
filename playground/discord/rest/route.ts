import type { RouteName } from "../base/request.ts";
import type { Uploads } from "../content/attach.ts";
import type { Interaction } from "../interactions/interaction.ts";
import type { DiscordState } from "../state.ts";
import type { RateLimits } from "./rate-limits.ts";

/** A request as a route sees it. */
export interface Call {
  state: DiscordState;
  limits: RateLimits;
  params: Readonly<Record<string, string | undefined>>;
  query: URLSearchParams;
  body: unknown;
  uploads: Uploads;
  /** The interaction whose token is in the path, if Discord still remembers it. */
  interaction: Interaction | undefined;
  /** Headers to send with the answer, even if it is an error. */
  headers: Record<string, string>;
  /** Set by a handler whose body goes out with a status other than 200. */
  status?: number;
}

/** Returns the body of a 200, or nothing for a 204. Refuses by throwing an ApiError. */
export type Handler = (call: Call) => object | undefined;

export interface Route {
  name: RouteName;
  /** Routes with a token in the path need no Authorization and escape the global limit. */
  auth: "bot" | "token";
  methods: Readonly<Record<string, Handler>>;
}
