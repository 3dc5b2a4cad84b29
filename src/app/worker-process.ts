// The entry of the worker process.
import { serveTasks } from "../adapters/worker/serve.ts";
import { TASKS } from "./tasks.ts";

serveTasks(TASKS);
