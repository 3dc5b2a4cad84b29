import { type ChildProcess, fork } from "node:child_process";
import { createRequire } from "node:module";
import { constants, getPriority, setPriority } from "node:os";
import { pathToFileURL } from "node:url";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import type { Panel } from "./chart.ts";

export interface PictureRendererLimits {
  /** How many charts may wait, with the one being drawn. */
  queue: number;
  /** For one chart, with the start of the process. */
  timeoutMs: number;
  idleMs: number;
}

const LIMITS: PictureRendererLimits = { queue: 16, timeoutMs: 20 * SECOND, idleMs: 1 * MINUTE };

interface Job {
  resolve(png: Buffer): void;
  reject(error: Error): void;
}

/**
 * Draws charts in a child process that exists only while it is needed. Unlike a thread, a process
 * gives all its memory back, and a crash in the native canvas cannot end anyone's game. Nothing
 * here keeps the bot from exiting.
 */
export class PictureRenderer {
  private child?: ChildProcess;
  private timer?: NodeJS.Timeout;
  /** The child answers in order. */
  private readonly jobs: Job[] = [];
  private readonly limits: PictureRendererLimits;

  constructor(limits: Partial<PictureRendererLimits> = {}) {
    this.limits = { ...LIMITS, ...limits };
  }

  get isRunning(): boolean {
    return this.child !== undefined;
  }

  draw(panels: readonly Panel[]): Promise<Buffer> {
    return new Promise((resolve, reject) => {
      if (this.jobs.length >= this.limits.queue) throw new Error("Too many charts are waiting");
      this.child ??= this.start();
      this.child.send(panels);
      if (this.jobs.push({ resolve, reject }) === 1) this.resetTimer();
    });
  }

  private start(): ChildProcess {
    // By its path, because the bot's working folder need not have tsx.
    const tsx = pathToFileURL(createRequire(import.meta.url).resolve("tsx/esm"));
    const child = fork(new URL("./renderer-process.ts", import.meta.url), {
      execArgv: ["--import", tsx.href],
      env: { ...process.env, DISABLE_SYSTEM_FONTS_LOAD: "1" },
      serialization: "advanced",
      stdio: ["ignore", "ignore", "inherit", "ipc"],
    });
    const fail = (error: Error): void => {
      if (this.child === child) this.stop(error);
    };
    child.on("error", fail);
    child.on("exit", (code, signal) => fail(new Error(`The renderer ended: ${signal ?? code}`)));
    child.on("message", (answer: Buffer | Error) => {
      if (this.child !== child) return;
      const job = this.jobs.shift();
      if (Buffer.isBuffer(answer)) job?.resolve(answer);
      else job?.reject(answer);
      this.resetTimer();
    });
    child.unref();
    child.channel?.unref();
    // On a busy machine, clicks get the processor first.
    const priority = Math.max(getPriority(), constants.priority.PRIORITY_BELOW_NORMAL);
    if (child.pid) setPriority(child.pid, priority);
    return child;
  }

  /** On real time, since it watches a real process. */
  private resetTimer(): void {
    const { timeoutMs, idleMs } = this.limits;
    const giveUp = (): void => this.stop(new Error("The renderer took too long"));
    clearTimeout(this.timer);
    this.timer = setTimeout(giveUp, this.jobs.length > 0 ? timeoutMs : idleMs).unref();
  }

  private stop(reason: Error): void {
    clearTimeout(this.timer);
    this.child?.kill("SIGKILL");
    this.child = undefined;
    for (const job of this.jobs.splice(0)) job.reject(reason);
  }
}
