import morphdomModule from "morphdom";

// The package's types describe a CommonJS module, but the bundler loads its ES module.
const morphdom = morphdomModule as unknown as typeof morphdomModule.default;

/**
 * Updates the children of `parent` in place to match `wanted`. Boards are redrawn twice a second,
 * and a replaced button would lose both the focus and a click that has begun. Elements are matched
 * by `data-key` where they have one. A wanted node that is already in `parent` is left as it is.
 */
export function morphChildren(parent: Element, wanted: readonly Node[]): void {
  const unchanged = new Set(wanted.filter((node) => node.parentNode === parent));
  const target = parent.cloneNode(false);
  for (const node of wanted) target.appendChild(unchanged.has(node) ? node.cloneNode(false) : node);
  morphdom(parent, target, {
    childrenOnly: true,
    getNodeKey: (node) => (node instanceof HTMLElement ? node.dataset.key : undefined),
    onBeforeElUpdated: (shown, next) => !unchanged.has(shown) && !shown.isEqualNode(next),
  });
}
