import { Locale } from "discord-api-types/v10";
import type { Person, Place, View } from "../protocol.ts";
import { LATENCIES_MS } from "../protocol.ts";
import { appTag, avatar } from "./avatar.ts";
import type { Send } from "./connection.ts";
import { byId, element } from "./dom.ts";
import { morphChildren } from "./message-list.ts";

const PLACES: readonly Place[] = ["server", "daily", "direct"];
const ANSWER_DEADLINE_MS = 3000;

/** The playground's own controls: the channel, the player, their language, the latency, the theme and voice. */
export class Sidebar {
  readonly #player = byId("player", HTMLSelectElement);
  readonly #language = byId("language", HTMLSelectElement);
  readonly #latency = byId("latency", HTMLSelectElement);
  readonly #voice = byId("voice", HTMLButtonElement);
  #inVoice = false;

  constructor(send: Send) {
    this.#latency.append(...LATENCIES_MS.map(latencyOption));
    this.#latency.addEventListener("change", () => {
      void send({ kind: "latency", milliseconds: Number(this.#latency.value) });
    });
    this.#language.append(...languageOptions());
    this.#language.addEventListener("change", () => {
      void send({ kind: "language", locale: this.#language.value as Locale });
    });
    this.#player.addEventListener("change", () => {
      void send({ kind: "switch", playerId: this.#player.value });
    });
    this.#voice.addEventListener("click", () => {
      void send({ kind: "voice", joined: !this.#inVoice });
    });
    byId("next-day", HTMLElement).addEventListener("click", () => void send({ kind: "nextDay" }));
    const theme = byId("theme", HTMLSelectElement);
    theme.addEventListener("change", () => {
      document.documentElement.style.colorScheme = theme.value;
    });
    for (const place of PLACES) {
      byId(place, HTMLElement).addEventListener(
        "click",
        () => void send({ kind: "switch", place }),
      );
    }
  }

  show({ viewpoint, people, roles, inVoice, latencyMs, clockOffsetMs, locale }: View): void {
    const players = people.filter(({ isBot }) => !isBot);
    // The players never change, and redrawing the options would reset the selection.
    if (this.#player.length === 0) this.#player.append(...players.map(playerOption));
    setValue(this.#player, viewpoint.playerId);
    setValue(this.#language, locale);
    // Chinese and Japanese share characters, and draw them differently.
    byId("messages", HTMLElement).lang = locale;
    setValue(this.#latency, String(latencyMs));
    const me = people.filter(({ id }) => id === viewpoint.playerId);
    morphChildren(byId("me", HTMLElement), me.map(avatar));

    for (const place of PLACES)
      byId(place, HTMLElement).ariaCurrent = String(place === viewpoint.place);
    document.body.dataset.place = viewpoint.place;
    document.body.dataset.player = me[0]?.name;

    document.body.dataset.clockOffset = String(clockOffsetMs);
    morphChildren(
      byId("roles", HTMLElement),
      roles.flatMap((role) => roleLine(role, players)),
    );

    this.#inVoice = inVoice.includes(viewpoint.playerId);
    this.#voice.classList.toggle("joined", this.#inVoice);
    morphChildren(this.#voice, [new Text(this.#inVoice ? "Leave voice" : "Join voice")]);
    const present = people.filter(({ id }) => inVoice.includes(id));
    morphChildren(byId("voice-members", HTMLElement), present.map(voiceMember));
  }
}

/** Assigning even the same value would move the highlight in a select that is open. */
function setValue(select: HTMLSelectElement, value: string): void {
  if (select.dataset.shown !== value) select.value = value;
  select.dataset.shown = value;
}

function playerOption({ id, name, managesServer }: Person): HTMLElement {
  return element("option", { value: id }, managesServer ? `${name} (Manage Server)` : name);
}

/** Every language of Discord's app, whether or not the bot speaks it. */
function languageOptions(): HTMLElement[] {
  const names = new Intl.DisplayNames("en", { type: "language", languageDisplay: "standard" });
  return Object.values(Locale)
    .map((value) => ({ value, name: names.of(value) ?? value }))
    .sort((one, other) => one.name.localeCompare(other.name))
    .map(({ value, name }) => element("option", { value }, name));
}

function latencyOption(milliseconds: number): HTMLElement {
  const note = milliseconds > ANSWER_DEADLINE_MS ? " (too slow)" : "";
  return element("option", { value: milliseconds }, `${milliseconds} ms${note}`);
}

/** A role that no player holds has no line. */
function roleLine({ name, holders }: View["roles"][number], players: Person[]): HTMLElement[] {
  const names = players.filter(({ id }) => holders.includes(id)).map((player) => player.name);
  return names.length > 0 ? [element("li", {}, `@${name}: ${names.join(", ")}`)] : [];
}

function voiceMember(person: Person): HTMLElement {
  const name = element("span", { class: "name" }, person.name);
  return element("li", { "data-key": person.id }, avatar(person), name, person.isBot && appTag());
}
