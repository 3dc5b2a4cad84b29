import { setTimeout as delay } from "node:timers/promises";
import { serveTasks } from "../../src/worker/tasks.ts";

serveTasks({
  echo: (value: unknown, ms: number) => delay(ms, value),
  fail() {
    throw new Error("On purpose");
  },
});
