// The entry of the worker process.
import { serveTasks } from "../worker/serve.ts";
import { TASKS } from "./tasks.ts";

serveTasks(TASKS);
