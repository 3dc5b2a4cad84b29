import { ComponentType } from "discord-api-types/v10";
import { invalidField, type Path } from "../base/errors.ts";

/** What all components have in common, in messages and in modals. */
export interface TreeNode {
  type: ComponentType;
  id?: number | undefined;
  custom_id?: string | undefined;
  components?: readonly TreeNode[];
  accessory?: TreeNode;
  component?: TreeNode;
}

/** Every component, parents before their children. `Node` must cover the children too. */
export function flatten<Node extends TreeNode>(roots: readonly Node[]): Node[] {
  const found: TreeNode[] = [];
  const visit = (node: TreeNode): void => {
    found.push(node);
    node.components?.forEach(visit);
    if (node.type === ComponentType.Section && node.accessory) visit(node.accessory);
    if (node.component) visit(node.component);
  };
  roots.forEach(visit);
  return found as Node[];
}

/**
 * The path from `node` to `target`. Only error messages need paths, so `flatten` does not keep
 * them.
 */
export function pathTo(target: object, node: unknown): Path | undefined {
  if (node === target) return [];
  if (typeof node !== "object" || node === null) return undefined;
  for (const [key, child] of Object.entries(node)) {
    const rest = pathTo(target, child);
    if (rest) return [key, ...rest];
  }
  return undefined;
}

/** Refuses repeated ids and custom ids, and numbers the components that have no id. */
export function identifyComponents(roots: readonly TreeNode[], at: Path): void {
  const nodes = flatten(roots);
  const taken = { id: new Set<unknown>(), custom_id: new Set<unknown>() };
  for (const node of nodes) {
    for (const field of ["id", "custom_id"] as const) {
      if (!node[field]) continue;
      if (taken[field].has(node[field])) {
        const path = [...at, ...(pathTo(node, roots) ?? []), field];
        const code = `COMPONENT_${field.toUpperCase()}_DUPLICATED`;
        throw invalidField(path, code, `Component ${field} cannot be duplicated`);
      }
      taken[field].add(node[field]);
    }
  }
  let next = 1;
  for (const node of nodes) {
    if (node.id) continue;
    while (taken.id.has(next)) next++;
    node.id = next++;
  }
}
