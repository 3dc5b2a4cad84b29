/**
 * Makes `parent` hold the likes of `wanted`, keeping every node it can. Boards are redrawn twice a
 * second, and a replaced button would lose both the focus and a click that is half made.
 */
export function patchChildren(parent: Element, wanted: readonly Node[]): void {
  const spare = new Set<Node>(parent.childNodes);
  const kept = wanted.map((node) => {
    const old = [...spare].find((candidate) => identity(candidate) === identity(node));
    if (!old) return node;
    spare.delete(old);
    patchNode(old, node);
    return old;
  });
  for (const node of spare) parent.removeChild(node);
  kept.forEach((node, index) => {
    const occupant = parent.childNodes[index] ?? null;
    if (occupant !== node) parent.insertBefore(node, occupant);
  });
}

/** Nodes of one identity pair off in order, so a new line of text does not disturb the rows. */
function identity(node: Node): string {
  if (!(node instanceof Element)) return node.nodeName;
  return `${node.nodeName} ${node.getAttribute("data-key") ?? node.classList[0]}`;
}

function patchNode(old: Node, wanted: Node): void {
  if (old.isEqualNode(wanted)) return;
  if (!(old instanceof Element && wanted instanceof Element)) {
    old.nodeValue = wanted.nodeValue;
    return;
  }
  for (const name of old.getAttributeNames()) {
    if (!wanted.hasAttribute(name)) old.removeAttribute(name);
  }
  for (const { name, value } of wanted.attributes) {
    if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  }
  patchChildren(old, [...wanted.childNodes]);
}
