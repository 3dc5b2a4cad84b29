import type { Request } from "../../adapters/discord/request.ts";
import { block, unblock } from "../../adapters/store/blocks.ts";
import { noteTablesChanged } from "../../adapters/store/server-tasks.ts";
import type { Reply } from "../../ui/reply.ts";
import { tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { ModerationDeps } from "./scores.ts";

export async function setBlocked(
  request: Request,
  { store, serverTasks }: ModerationDeps,
  isBlocked: boolean,
): Promise<Reply | undefined> {
  const { t, scope } = request;
  const member = request.userOption("member");
  if (!member) return undefined;
  const hasChanged = await store.transact(async (db) => {
    await noteTablesChanged(db, scope);
    return (isBlocked ? block : unblock)(db, scope, member.id);
  });
  serverTasks.wake();
  const words = { name: plain(member.name) };
  if (isBlocked) return tell(t(hasChanged ? "scores.block.done" : "scores.block.already", words));
  return tell(t(hasChanged ? "scores.unblock.done" : "scores.unblock.already", words));
}
