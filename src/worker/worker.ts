import { type ChildProcess, fork } from "node:child_process";
import { constants, getPriority, setPriority } from "node:os";
import { MINUTE, SECOND } from "../lib/clock.ts";
import { packagePath } from "../lib/package.ts";
import type { TaskAnswer, TaskRequest, TaskRunner, TaskTable } from "./tasks.ts";

const LAUNCHER = packagePath("bin/worker.js");

export interface WorkerLimits {
  /** For one task, with the start of the process. */
  timeoutMs: number;
  idleMs: number;
}

const LIMITS: WorkerLimits = { timeoutMs: 20 * SECOND, idleMs: 1 * MINUTE };

/** It is ample for the largest score file, and leaves most of a 512 MB machine to the bot. */
const MAX_HEAP_MB = 160;
/** V8 keeps three spaces of this size for new objects, and would make each 16 MB. */
const SEMI_SPACE_MB = 2;

interface Job {
  request: TaskRequest;
  resolve(result: unknown): void;
  reject(error: unknown): void;
}

/**
 * Runs tasks in a child process that exists only while it is needed. Unlike a thread, a process
 * gives all its memory back, and a crash in native code cannot end anyone's game. Nothing here
 * keeps the bot from exiting.
 */
export class Worker<Tasks extends TaskTable> implements TaskRunner<Tasks> {
  private child?: ChildProcess;
  private timer?: NodeJS.Timeout;
  /** The first is running. The others are not sent until it ends, so its failure spares them. */
  private readonly jobs: Job[] = [];
  private readonly limits: WorkerLimits;

  /** `entry` is the path, from the package's root, of a TypeScript file that calls `serveTasks`. */
  constructor(
    private readonly entry: string,
    limits: Partial<WorkerLimits> = {},
  ) {
    this.limits = { ...LIMITS, ...limits };
  }

  get isRunning(): boolean {
    return this.child !== undefined;
  }

  run<Name extends keyof Tasks & string>(
    name: Name,
    ...args: Parameters<Tasks[Name]>
  ): Promise<Awaited<ReturnType<Tasks[Name]>>> {
    return new Promise((resolve, reject) => {
      if (this.jobs.push({ request: { name, args }, resolve, reject }) === 1) this.sendNext();
    });
  }

  private start(): ChildProcess {
    const child = fork(LAUNCHER, [this.entry], {
      execArgv: [`--max-old-space-size=${MAX_HEAP_MB}`, `--max-semi-space-size=${SEMI_SPACE_MB}`],
      // The canvas would otherwise read every font on the machine.
      env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: "1" },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    const fail = (error: Error): void => {
      if (this.child === child) this.stop(error);
    };
    child.on("error", fail);
    child.on("exit", (code, signal) => fail(new Error(`The worker ended: ${signal ?? code}`)));
    child.on("message", (answer: TaskAnswer) => {
      if (this.child !== child) return;
      const job = this.jobs.shift();
      if ("result" in answer) job?.resolve(answer.result);
      else job?.reject(answer.error);
      this.sendNext();
    });
    child.unref();
    child.channel?.unref();
    // On a busy machine, clicks get the processor first.
    const priority = Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL);
    if (child.pid) setPriority(child.pid, priority);
    return child;
  }

  private sendNext(): void {
    const { timeoutMs, idleMs } = this.limits;
    const [job] = this.jobs;
    if (job) {
      this.child ??= this.start();
      this.child.send(job.request);
    }
    // The timer runs on real time, since it watches a real process.
    const giveUp = (): void => this.stop(new Error("The worker took too long"));
    clearTimeout(this.timer);
    this.timer = setTimeout(giveUp, job ? timeoutMs : idleMs).unref();
  }

  private stop(reason: Error): void {
    clearTimeout(this.timer);
    this.child?.kill("SIGKILL");
    this.child = undefined;
    this.jobs.shift()?.reject(reason);
    if (this.jobs.length > 0) this.sendNext();
  }
}
