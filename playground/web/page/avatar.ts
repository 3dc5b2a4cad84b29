import type { Person } from "../protocol.ts";
import { element } from "./dom.ts";

const COLOURS = ["#5865f2", "#b0347f", "#1a7f6b", "#a85a14"] as const;

export function avatar(person: Person): HTMLElement {
  if (person.isBot) return element("span", { class: "avatar bot", "aria-hidden": true });
  const colour = COLOURS[Number(BigInt(person.id) % BigInt(COLOURS.length))];
  return element("span", {
    class: "avatar",
    "aria-hidden": true,
    "data-initial": person.name[0],
    style: `background: ${colour}`,
  });
}

export function appTag(): HTMLElement {
  return element("span", { class: "app-tag" }, "APP");
}
