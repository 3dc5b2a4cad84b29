import { join } from "node:path";
import type { LocalDiscord } from "../discord/index.ts";
import { buildAssets } from "./assets.ts";
import { OpenTabs } from "./open-tabs.ts";
import { SOCKET_PATH } from "./protocol.ts";
import type { TimeControl } from "./sample-server.ts";
import { createSampleServer, keepRoles } from "./sample-server.ts";

const CONTENT_POLICY = [
  "default-src 'self' data:",
  "script-src 'self'",
  "style-src 'self' 'unsafe-inline'",
  "frame-ancestors 'none'",
].join("; ");

/** Gives the local Discord a server with players in it, and serves the page on the same port. */
export async function mountPage(
  discord: LocalDiscord,
  time: TimeControl,
  folder: string,
): Promise<OpenTabs> {
  const assets = await buildAssets();
  const server = createSampleServer(discord, time);
  keepRoles(server, join(folder, "roles"));
  const tabs = new OpenTabs(server);
  discord.server.mountSocket(SOCKET_PATH, (socket) => tabs.add(socket));
  discord.server.mount("/", (request, response) => {
    const asset = assets.get(request.url?.split("?")[0] ?? "");
    if (!asset) {
      response.writeHead(404).end("Not found.");
      return;
    }
    response.writeHead(200, {
      "content-type": asset.contentType,
      "content-security-policy": CONTENT_POLICY,
      "cache-control": "no-store",
    });
    response.end(asset.body);
  });
  return tabs;
}
