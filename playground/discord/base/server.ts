import { once } from "node:events";
import { createServer, type IncomingMessage, type ServerResponse } from "node:http";
import type { AddressInfo } from "node:net";
import type { Duplex } from "node:stream";
import { type WebSocket, WebSocketServer } from "ws";

const LOOPBACK = "127.0.0.1";
const MAX_SOCKET_MESSAGE_BYTES = 16 * 1024 * 1024;
/** Longer than any client keeps an idle connection, so that no request meets a closing one. */
const KEEP_ALIVE_MS = 120_000;

export type RequestHandler = (request: IncomingMessage, response: ServerResponse) => void;
export type SocketHandler = (socket: WebSocket, request: IncomingMessage) => void;

/** One port on loopback for the API, the gateway and whatever else is mounted on it. */
export class LoopbackServer {
  readonly http = createServer({ keepAliveTimeout: KEEP_ALIVE_MS });
  readonly #sockets = new WebSocketServer({ noServer: true, maxPayload: MAX_SOCKET_MESSAGE_BYTES });
  readonly #routes: { prefix: string; handler: RequestHandler }[] = [];
  readonly #socketRoutes = new Map<string, SocketHandler>();
  #hosts: string[] = [];
  #origins: string[] = [];

  /** Resolves to the origin, such as http://127.0.0.1:3000. */
  async listen(port: number): Promise<string> {
    this.http.on("request", (request, response) => this.#serve(request, response));
    this.http.on("upgrade", (request, socket, head) => this.#upgrade(request, socket, head));
    await once(this.http.listen(port, LOOPBACK), "listening");
    const bound = (this.http.address() as AddressInfo).port;
    const urls = [LOOPBACK, "localhost"].map((name) => new URL(`http://${name}:${bound}`));
    this.#hosts = urls.map((url) => url.host);
    this.#origins = urls.map((url) => url.origin);
    return `http://${LOOPBACK}:${bound}`;
  }

  /** The longest prefix that matches wins, so "/" takes whatever is left. */
  mount(prefix: string, handler: RequestHandler): void {
    this.#routes.push({ prefix, handler });
    this.#routes.sort((a, b) => b.prefix.length - a.prefix.length);
  }

  mountSocket(path: string, handler: SocketHandler): void {
    this.#socketRoutes.set(path, handler);
  }

  async close(): Promise<void> {
    const closed = new Promise((resolve) => this.http.close(resolve));
    for (const socket of this.#sockets.clients) socket.terminate();
    this.http.closeAllConnections();
    await closed;
  }

  /**
   * Checks Host and Origin, since any web page can send requests to loopback, even by DNS
   * rebinding.
   */
  #isOwn({ headers: { host = "", origin } }: IncomingMessage): boolean {
    return this.#hosts.includes(host) && (origin === undefined || this.#origins.includes(origin));
  }

  #serve(request: IncomingMessage, response: ServerResponse): void {
    if (!this.#isOwn(request)) {
      response.writeHead(403).end("The playground answers only its own address.");
      return;
    }
    const route = this.#routes.find(({ prefix }) => request.url?.startsWith(prefix));
    if (route) route.handler(request, response);
    else response.writeHead(404).end("Not found.");
  }

  #upgrade(request: IncomingMessage, socket: Duplex, head: Buffer): void {
    socket.on("error", () => socket.destroy());
    const handler = this.#socketRoutes.get(request.url?.split("?")[0] ?? "");
    if (!this.#isOwn(request) || !handler) {
      const status = this.#isOwn(request) ? "404 Not Found" : "403 Forbidden";
      socket.end(`HTTP/1.1 ${status}\r\nConnection: close\r\n\r\n`, () => socket.destroy());
      return;
    }
    this.#sockets.handleUpgrade(request, socket, head, (webSocket) => {
      webSocket.on("error", () => webSocket.terminate());
      handler(webSocket, request);
    });
  }
}
