import { once } from "node:events";
import { createServer, type ServerResponse } from "node:http";
import { setImmediate as nextTurn } from "node:timers/promises";
import { Counter, collectDefaultMetrics, Gauge, Histogram, Registry } from "prom-client";
import { type Admission, SHED_REASONS } from "../discord/admission.ts";
import type { Http } from "../discord/http.ts";
import type { Sender } from "../discord/sender.ts";
import { countLiveSessions } from "../engine/session-queries.ts";
import type { App } from "../features/app.ts";
import { DUEL } from "../features/duel/match.ts";
import { PARTY } from "../features/party/party.ts";
import { SECOND } from "../lib/clock.ts";
import { portError } from "../lib/operator-error.ts";
import { checkHealth } from "./health.ts";

const TOO_MANY_REQUESTS = 429;
const LATENCY_BUCKETS = [0.025, 0.05, 0.1, 0.15, 0.25, 0.5, 1, 2, 3];

export interface Watched {
  app: App;
  sender: Sender;
  http: Http;
  admission: Admission;
}

/** Serves /healthz and /metrics. Returns a function that stops it. */
export async function serveMetrics(
  host: string,
  port: number,
  watched: Watched,
): Promise<() => void> {
  const registry = measure(watched);
  const serve = async (path: string | undefined, response: ServerResponse): Promise<unknown> => {
    if (path === "/metrics") {
      const text = await registry.metrics();
      return response.writeHead(200, { "content-type": registry.contentType }).end(text);
    }
    if (path !== "/healthz") return response.writeHead(404).end("Try /healthz or /metrics.\n");
    const health = await checkHealth(watched.app);
    const status = Object.values(health).every((part) => part === "up") ? 200 : 503;
    return response
      .writeHead(status, { "content-type": "application/json" })
      .end(JSON.stringify(health));
  };
  const server = createServer((request, response) => {
    serve(request.url?.split("?")[0], response).catch(() => response.writeHead(500).end());
  });
  await once(server.listen(port, host), "listening").catch((error) => {
    throw portError("METRICS_PORT", port, error);
  });
  return () => server.close().closeAllConnections();
}

function measure({ app, sender, http, admission }: Watched): Registry {
  const registry = new Registry();
  const named = (name: string, help: string) => ({
    name: `tiletone_${name}`,
    help,
    registers: [registry],
  });
  collectDefaultMetrics({ register: registry });

  const latency = new Histogram({
    ...named("click_seconds", "From an interaction's arrival to Discord accepting the answer"),
    buckets: LATENCY_BUCKETS,
  });
  sender.events.on("answered", (ms) => latency.observe(ms / SECOND));

  const errors = new Counter({
    ...named(
      "discord_errors_total",
      "Requests that Discord refused or never answered, but for 429s",
    ),
    labelNames: ["status"],
  });
  const throttles = new Counter(named("discord_429s_total", "Responses of 429 from Discord"));
  http.events.on("response", (status) => {
    if (status === TOO_MANY_REQUESTS) throttles.inc();
    else if (status === 0 || status >= 400) errors.inc({ status: status || "none" });
  });

  const shed = new Counter({
    ...named("shed_total", "Interactions that were dropped, neither applied nor answered"),
    labelNames: ["reason"],
  });
  for (const reason of SHED_REASONS) shed.inc({ reason }, 0);
  admission.events.on("shed", (reason) => shed.inc({ reason }));

  const fallbacks = new Counter(
    named(
      "strip_fallbacks_total",
      "Simon games switched to Ready because their edits were throttled",
    ),
  );
  app.sessions.events.on("throttled", () => fallbacks.inc());

  new Gauge({
    ...named("live_games", "Unfinished games on this process's shards"),
    labelNames: ["game"],
    async collect() {
      // The other figures matter most when the database is down.
      this.reset();
      for (const game of [...app.games.map(({ id }) => id), DUEL, PARTY]) {
        await nextTurn();
        const live = await countLiveSessions(app.store.db, app.shards, game).catch(() => undefined);
        if (live === undefined) return;
        this.set({ game }, live);
      }
    },
  });
  new Gauge({
    ...named("voice_connections", "Open voice connections"),
    collect() {
      this.set(app.speaker.connections());
    },
  });
  return registry;
}
