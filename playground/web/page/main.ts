import type { View, Viewpoint } from "../protocol.ts";
import { AudioPlayer } from "./audio-player.ts";
import { Channel } from "./channel.ts";
import { CommandBox } from "./commands/box.ts";
import { Connection, type Send } from "./connection.ts";
import { byId } from "./dom.ts";
import { Sidebar } from "./sidebar.ts";

const VIEWPOINT_KEY = "viewpoint";
const STOPPED = "The playground has stopped. Run npm start again, and this page will reconnect.";

const banner = byId("banner", HTMLElement);
const starting = byId("starting", HTMLElement);
let hasOpened = false;
const send: Send = (action) => connection.send(action);
const channel = new Channel(send);
const sidebar = new Sidebar(send);
const box = new CommandBox((action) => void channel.run(action));
const audio = new AudioPlayer((sounding) => {
  document.body.toggleAttribute("data-sounding", sounding);
});

const connection = new Connection({
  opened() {
    banner.textContent = "";
    hasOpened = false;
    const viewpoint: Partial<Viewpoint> = JSON.parse(sessionStorage.getItem(VIEWPOINT_KEY) ?? "{}");
    void send({ kind: "switch", ...viewpoint });
  },
  closed() {
    if (banner.textContent !== STOPPED) banner.textContent = STOPPED;
    starting.hidden = true;
    document.body.removeAttribute("data-connected");
  },
  view(view) {
    sessionStorage.setItem(VIEWPOINT_KEY, JSON.stringify(view.viewpoint));
    for (const part of [sidebar, channel, box]) part.show(view);
    starting.hidden = !view.isStarting;
    if (!view.isStarting && !hasOpened) open(view);
    document.body.toggleAttribute("data-connected", !view.isStarting);
  },
  error(text) {
    banner.textContent = text;
  },
  sound: (pcm) => audio.play(pcm),
});

/** A player who arrives in an empty channel is shown the games. */
function open({ messages, commands }: View): void {
  hasOpened = true;
  if (messages.length === 0 && commands.some(({ name }) => name === "play")) void run("play");
}

function run(path: string): Promise<void> {
  return channel.run({ kind: "command", path, values: {}, uploads: {} });
}

byId("play-with-sound", HTMLElement).addEventListener("click", () => {
  void send({ kind: "voice", joined: true }).then(() => run("simon"));
});

document.addEventListener("click", () => audio.enable());
document.addEventListener("keydown", (event) => {
  audio.enable();
  const isTyping = event.target instanceof Element && event.target.closest("input, dialog");
  if (event.key !== "/" || isTyping || event.ctrlKey || event.metaKey) return;
  event.preventDefault();
  box.type("/");
});

connection.connect();
