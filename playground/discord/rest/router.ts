import { applicationRoutes } from "./application-routes.ts";
import { callbackRoute } from "./callback-route.ts";
import { channelRoutes } from "./channel-routes.ts";
import { emojiRoutes } from "./emoji-routes.ts";
import { memberRoute } from "./member-route.ts";
import { roleRoute } from "./role-route.ts";
import type { Call, Route } from "./route.ts";
import { webhookRoutes } from "./webhook-routes.ts";

const ROUTES = [
  callbackRoute,
  ...webhookRoutes,
  ...channelRoutes,
  memberRoute,
  roleRoute,
  ...applicationRoutes,
  ...emojiRoutes,
].map((route) => ({ route, pattern: toPattern(route.name) }));

function toPattern(name: string): RegExp {
  // discord.js escapes the @ in some routes and not in others.
  const path = name.replace(/:(\w+)/g, "(?<$1>[\\w-]+)").replaceAll("@", "(?:@|%40)");
  return new RegExp(`^/v10${path}$`);
}

/** `path` is what follows /api. */
export function findRoute(path: string): { route: Route; params: Call["params"] } | undefined {
  for (const { route, pattern } of ROUTES) {
    const match = pattern.exec(path);
    if (match) return { route, params: match.groups ?? {} };
  }
  return undefined;
}
