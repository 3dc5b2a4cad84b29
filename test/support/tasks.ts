import { deserialize, serialize } from "node:v8";
import { vi } from "vitest";
import { Worker } from "../../src/worker/worker.ts";

const asSent = <T>(value: T): T => deserialize(serialize(value));

/** Until the test ends, the worker's tasks run here, which spares each test a new process. */
export function runTasksInProcess() {
  vi.spyOn(Worker.prototype, "run").mockImplementation(async (name, ...args) => {
    // The canvas would otherwise read every font on the machine.
    vi.stubEnv("DISABLE_SYSTEM_FONTS_LOAD", "1");
    const { TASKS } = await import("../../src/app/tasks.ts");
    try {
      return asSent(await TASKS[name](...asSent(args)));
    } catch (error) {
      throw asSent(error);
    }
  });
}
