import { ComponentType } from "discord-api-types/v10";
import type { Outcome, Person, ShownMessage } from "../protocol.ts";
import { appTag, avatar } from "./avatar.ts";
import { renderComponent, renderFile } from "./components.ts";
import { type Child, element } from "./dom.ts";
import { type Names, renderMarkdown } from "./markdown/render.ts";

export interface Directory {
  people: readonly Person[];
  names: Names;
}

/** What only this tab knows about a message: a click on its way, or one that failed. */
export interface Progress {
  pendingId?: string;
  failure?: Outcome;
}

/** A command that has no message: the bot has not answered yet, or never did. */
export interface SentCommand {
  key: string;
  userId: string;
  command: string;
  /** In the form of a message's `sentAt`, so that the two sort together. */
  typedAt: string;
  failure?: Outcome;
}

export function renderMessage(
  message: ShownMessage,
  { pendingId, failure }: Progress,
  directory: Directory,
): HTMLElement {
  const { content, components, files } = message;
  const { names } = directory;
  // In Components V2 a file shows only where a component places it.
  const looseFiles = components.some(isLayout) ? [] : files;
  const article = frame(message, directory, [
    message.isThinking && waiting(`${findBot(directory)?.name} is thinking…`),
    content !== "" && renderMarkdown(content, names),
    ...looseFiles.map(renderFile),
    ...components.map((component) => renderComponent(component, { names, files, pendingId })),
    failure && failureLine("This interaction failed", failure),
    message.isPrivate && privateFooter(),
    isLobby(message) && guestFooter(),
  ]);
  // Keys let a row keep its buttons when a block of text appears or disappears above it. Each names
  // its parent, because morphdom loses its place when a keyed element moves to another.
  const counts = new Map<string, number>();
  for (const block of article.querySelectorAll<HTMLElement>(".container, .row")) {
    const parent = block.parentElement?.closest<HTMLElement>("[data-key]");
    const kind = `${parent?.dataset.key}-${block.className}`;
    counts.set(kind, (counts.get(kind) ?? 0) + 1);
    block.dataset.key = `${kind}-${counts.get(kind)}`;
  }
  article.toggleAttribute("data-pending", pendingId !== undefined);
  return article;
}

export function renderSentCommand(sent: SentCommand, directory: Directory): HTMLElement {
  const { key, failure } = sent;
  const article = frame({ id: key, origin: sent, isPrivate: failure !== undefined }, directory, [
    failure ? failureLine("The application did not respond", failure) : waiting("Sending command…"),
    failure && privateFooter(),
  ]);
  article.toggleAttribute("data-pending", failure === undefined);
  return article;
}

function isLayout({ type }: { type: ComponentType }): boolean {
  return type !== ComponentType.ActionRow;
}

function findBot({ people }: Directory): Person | undefined {
  return people.find((person) => person.isBot);
}

type Heading = Pick<ShownMessage, "id" | "origin" | "isPrivate"> & { sentAt?: string };

function frame(heading: Heading, directory: Directory, body: Child[]): HTMLElement {
  const { id, origin, isPrivate, sentAt } = heading;
  const bot = findBot(directory);
  const user = directory.people.find((person) => person.id === origin?.userId);
  const time = sentAt && new Date(sentAt).toLocaleTimeString([], { timeStyle: "short" });
  return element(
    "article",
    { class: isPrivate ? "message private" : "message", "data-key": id, tabindex: -1 },
    origin &&
      user &&
      element(
        "p",
        { class: "origin" },
        avatar(user),
        element("b", {}, user.name),
        " used ",
        element("span", { class: "mention" }, `/${origin.command}`),
      ),
    bot && avatar(bot),
    element("p", { class: "author" }, element("b", {}, bot?.name), " ", appTag(), " ", time),
    element("div", { class: "body" }, ...body),
  );
}

function waiting(text: string): HTMLElement {
  return element("p", { class: "waiting" }, text);
}

function failureLine(text: string, { reason }: Outcome): HTMLElement {
  const why = reason && element("small", {}, `Playground: ${reason}`);
  return element("p", { class: "failure", role: "alert" }, text, why);
}

function isLobby({ components }: ShownMessage): boolean {
  return /"custom_id":"(party|relay):start:/.test(JSON.stringify(components));
}

function guestFooter(): HTMLElement {
  const add = element("button", { class: "add-guest", type: "button" }, "Add a simulated player");
  return element("p", { class: "private-note" }, "Playground only · ", add);
}

function privateFooter(): HTMLElement {
  const dismiss = element("button", { class: "dismiss", type: "button" }, "Dismiss message");
  return element("p", { class: "private-note" }, "Only you can see this · ", dismiss);
}
