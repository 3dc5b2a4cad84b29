import type { Sessions } from "../engine/sessions.ts";
import { isDaily } from "../features/daily/mode.ts";
import { editTask, postTask } from "../features/server/posts.ts";
import { roleTask } from "../features/server/role.ts";
import type { ServerTasksParts } from "../features/server/task-runner.ts";
import { ServerTasks } from "../features/server/task-runner.ts";
import { closeTask } from "../features/server/week-end.ts";

const TASKS = { post: postTask, edit: editTask, close: closeTask, role: roleTask };

/** The posts, the league and the champion's role. A finished daily shows on its post without delay. */
export function serverTasksFor(
  sessions: Sessions,
  parts: Omit<ServerTasksParts, "tasks">,
): ServerTasks {
  const serverTasks = new ServerTasks({ ...parts, tasks: TASKS });
  sessions.events.on("committed", (session) => {
    if (isDaily(session) && session.result) serverTasks.wake();
  });
  return serverTasks;
}
