import type { TaskAnswer, TaskRequest, TaskTable } from "./tasks.ts";

/** The worker's side. It runs one task at a time, and ends when its channel to the bot closes. */
export function serveTasks(tasks: TaskTable): void {
  let previous = Promise.resolve();
  process.on("message", (request: TaskRequest) => {
    previous = previous.then(async () => {
      // With a callback, an answer to a bot that has just exited is dropped in silence.
      process.send?.(await attempt(tasks, request), () => {});
    });
  });
  // A task may have left something open, such as a database connection.
  // A signal reaches the worker with the bot, and an orderly exit lets a task delete its files.
  for (const event of ["disconnect", "SIGINT", "SIGTERM"]) process.on(event, () => process.exit());
}

async function attempt(tasks: TaskTable, { name, args }: TaskRequest): Promise<TaskAnswer> {
  try {
    const task = tasks[name];
    if (!task) throw new Error(`The worker has no task named ${name}`);
    return { result: await task(...(args as never[])) };
  } catch (error) {
    return { error };
  }
}
