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
