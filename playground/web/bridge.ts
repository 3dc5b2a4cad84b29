import type { WebSocket } from "ws";
import type { AudioFrame } from "../voice/index.ts";
import { parseRequest } from "./actions.ts";
import type { Outcome, Report } from "./protocol.ts";
import type { Scene } from "./scene.ts";
import { Visitor } from "./visitor.ts";

const INVALID_DATA = 1007;
const VISIBLE_EVENTS = ["message", "voice", "commands"] as const;

interface Tab {
  socket: WebSocket;
  visitor: Visitor;
  /** The last view sent. There is none until the tab has said who it plays as. */
  shown?: string;
}

/** Joins the open tabs to the local Discord. */
export class Bridge {
  readonly #scene: Scene;
  readonly #tabs = new Set<Tab>();
  #trouble: string | undefined;

  constructor(scene: Scene) {
    this.#scene = scene;
    for (const event of VISIBLE_EVENTS) scene.discord.events.on(event, () => this.#refresh());
  }

  welcome(socket: WebSocket): void {
    const tab: Tab = { socket, visitor: new Visitor(this.#scene) };
    this.#tabs.add(tab);
    socket.on("close", () => this.#tabs.delete(tab));
    socket.on("message", (data) => void this.#serve(tab, data.toString()));
    if (this.#trouble) tell(tab, { kind: "trouble", text: this.#trouble });
  }

  play({ channelId, pcm }: AudioFrame): void {
    for (const { socket, visitor } of this.#tabs) {
      if (visitor.isListeningTo(channelId)) socket.send(pcm);
    }
  }

  /** Shown in every tab, open now or later. */
  reportTrouble(text: string): void {
    this.#trouble = text;
    for (const tab of this.#tabs) tell(tab, { kind: "trouble", text });
  }

  async #serve(tab: Tab, text: string): Promise<void> {
    const request = parseRequest(text);
    if (!request) return tab.socket.close(INVALID_DATA);
    const outcome = await tab.visitor
      .perform(request.action)
      .catch((error: unknown): Outcome => ({ failed: true, reason: String(error) }));
    tab.shown ??= "";
    this.#refresh();
    tell(tab, { kind: "outcome", id: request.id, outcome });
  }

  #refresh(): void {
    for (const tab of this.#tabs) {
      if (tab.shown === undefined) continue;
      const report = JSON.stringify({ kind: "view", view: tab.visitor.view } satisfies Report);
      if (report !== tab.shown) tab.socket.send(report);
      tab.shown = report;
    }
  }
}

function tell({ socket }: Tab, report: Report): void {
  socket.send(JSON.stringify(report));
}
