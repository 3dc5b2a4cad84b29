/**
 * Functions by name. Arguments and results cross between processes as structured clones, so they
 * must be plain data. A thrown error keeps its message and stack but not its class, so a task
 * returns any refusal that its caller has to tell apart.
 */
export type TaskTable = Record<string, (...args: never[]) => unknown>;

export type TaskRunner<Tasks extends Record<keyof Tasks, TaskTable[string]>> = {
  run<Name extends keyof Tasks & string>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>>;
};

export interface TaskRequest {
  name: string;
  args: unknown[];
}

export type TaskAnswer = { result: unknown } | { error: unknown };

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
