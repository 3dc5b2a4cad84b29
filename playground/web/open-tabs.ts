import type { WebSocket } from "ws";
import type { AudioFrame } from "../voice/index.ts";
import { parseRequest } from "./actions.ts";
import type { Outcome, Report } from "./protocol.ts";
import type { SampleServer } from "./sample-server.ts";
import { TabSession } from "./tab-session.ts";

const INVALID_DATA = 1007;
const VISIBLE_EVENTS = ["message", "voice", "guild", "commands"] as const;

interface Tab {
  socket: WebSocket;
  session: TabSession;
  /** The last view sent. There is none until the tab has said who it plays as. */
  shown?: string;
}

/** Connects the open browser tabs to the local Discord, and keeps their views up to date. */
export class OpenTabs {
  readonly #server: SampleServer;
  readonly #tabs = new Set<Tab>();
  #error: string | undefined;
  #isStarting = true;

  constructor(server: SampleServer) {
    this.#server = server;
    for (const event of VISIBLE_EVENTS) server.discord.events.on(event, () => this.#refresh());
  }

  add(socket: WebSocket): void {
    const tab: Tab = { socket, session: new TabSession(this.#server) };
    this.#tabs.add(tab);
    socket.on("close", () => this.#tabs.delete(tab));
    socket.on("message", (data) => void this.#serve(tab, data.toString()));
    if (this.#error) sendTo(tab, { kind: "error", text: this.#error });
  }

  play({ channelId, pcm }: AudioFrame): void {
    for (const { socket, session } of this.#tabs) {
      if (session.isListeningTo(channelId)) socket.send(pcm);
    }
  }

  /** Returns false if the bot is starting already. */
  reportStarting(): boolean {
    if (this.#isStarting) return false;
    this.#isStarting = true;
    this.#refresh();
    return true;
  }

  reportStarted(): void {
    this.#isStarting = false;
    this.#refresh();
  }

  /** Shows an error in every tab, including tabs that are opened later. */
  reportError(text: string): void {
    this.#error = text;
    for (const tab of this.#tabs) sendTo(tab, { kind: "error", text });
  }

  async #serve(tab: Tab, text: string): Promise<void> {
    const request = parseRequest(text);
    if (!request) return tab.socket.close(INVALID_DATA);
    const outcome = await tab.session
      .perform(request.action)
      .catch((error: unknown): Outcome => ({ failed: true, reason: String(error) }));
    tab.shown ??= "";
    this.#refresh();
    sendTo(tab, { kind: "outcome", id: request.id, outcome });
  }

  #refresh(): void {
    for (const tab of this.#tabs) {
      if (tab.shown === undefined) continue;
      const view = { ...tab.session.view, isStarting: this.#isStarting };
      const report = JSON.stringify({ kind: "view", view } satisfies Report);
      if (report !== tab.shown) tab.socket.send(report);
      tab.shown = report;
    }
  }
}

function sendTo({ socket }: Tab, report: Report): void {
  socket.send(JSON.stringify(report));
}
