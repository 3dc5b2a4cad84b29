import type { AllowedMentions } from "../validation/message-body.ts";

const MENTION = /<@(!|&)?(\d+)>|@everyone|@here/g;

/** User ids, "&" before a role id, and "everyone" for @everyone and @here alike. */
export function pingsIn(blocks: readonly string[], allowed: AllowedMentions): string[] {
  const pings = new Set<string>();
  for (const [, mark, id] of blocks.join("\n").matchAll(MENTION)) {
    if (id === undefined) {
      if (allowed.parse?.includes("everyone")) pings.add("everyone");
      continue;
    }
    const kind = mark === "&" ? "roles" : "users";
    if (allowed.parse?.includes(kind) || allowed[kind]?.includes(id)) {
      pings.add(kind === "roles" ? `&${id}` : id);
    }
  }
  return [...pings];
}
