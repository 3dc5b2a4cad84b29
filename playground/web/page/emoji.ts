import { element } from "./dom.ts";

/** A Unicode emoji has only a name. One of the application's own has an id too. */
export interface Emoji {
  id?: string | undefined;
  name?: string | undefined;
}

export function renderEmoji({ id, name }: Emoji): HTMLElement {
  if (id === undefined) return element("span", { class: "emoji" }, name);
  return element("img", { class: "emoji", src: `/emojis/${id}`, alt: `:${name}:` });
}
