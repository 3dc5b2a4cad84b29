import { editTask, postTask } from "../features/server/posts.ts";
import { roleTask } from "../features/server/role.ts";
import type { ServerTasksParts } from "../features/server/task-runner.ts";
import { ServerTasks } from "../features/server/task-runner.ts";
import { closeTask } from "../features/server/week-end.ts";

const TASKS = { post: postTask, edit: editTask, close: closeTask, role: roleTask };

/** The posts, the league and the champion's role. */
export function serverTasksFor(parts: Omit<ServerTasksParts, "tasks">): ServerTasks {
  return new ServerTasks({ ...parts, tasks: TASKS });
}
