export type Child = Node | string | false | null | undefined;
/** `false` and `undefined` leave the attribute out. */
export type Attributes = Record<string, string | number | boolean | undefined>;

/** Builds an element. Strings become text nodes, so nothing a bot or player wrote is ever parsed. */
export function element<Tag extends keyof HTMLElementTagNameMap>(
  tag: Tag,
  attributes: Attributes = {},
  ...children: Child[]
): HTMLElementTagNameMap[Tag] {
  const node = document.createElement(tag);
  for (const [name, value] of Object.entries(attributes)) {
    if (value !== false && value !== undefined) node.setAttribute(name, String(value));
  }
  node.append(...children.filter((child): child is Node | string => Boolean(child)));
  return node;
}

/** Finds an element of index.html, and throws if it is missing or of another kind. */
export function byId<Kind extends HTMLElement>(id: string, kind: new () => Kind): Kind {
  const node = document.getElementById(id);
  if (!(node instanceof kind)) throw new Error(`index.html has no ${kind.name} #${id}`);
  return node;
}

export function closest(event: Event, selector: string): HTMLElement | null {
  return event.target instanceof Element ? event.target.closest<HTMLElement>(selector) : null;
}

/** A Unicode emoji has only a name. One of the application's own has an id too. */
export interface Emoji {
  id?: string | undefined;
  name?: string | undefined;
}

export function renderEmoji({ id, name }: Emoji): HTMLElement {
  if (id === undefined) return element("span", { class: "emoji" }, name);
  return element("img", { class: "emoji", src: `/emojis/${id}`, alt: `:${name}:` });
}
