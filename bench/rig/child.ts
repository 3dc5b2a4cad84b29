import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { setTimeout as delay } from "node:timers/promises";

const PROBE = new URL("../bots/probe.js", import.meta.url).href;
/** All that Node needs. A token, a DATABASE_URL or NODE_OPTIONS must never reach a bot. */
const INHERITED = ["PATH", "TMPDIR", "TEMP", "TMP", "SystemRoot"];
const KEPT_OUTPUT = 2000;

export interface Usage {
  /** User and system time of all the process's threads. */
  cpuMicros: number;
  /** Of its event loop. */
  activeMs: number;
  idleMs: number;
}

/** What bots/probe.js can be asked. */
interface Answers {
  usage: Usage;
  residentBytes: number;
  /** Open files and connections. */
  descriptors: number;
  /** Collects the garbage first. */
  liveHeapBytes: number;
  /** The longest turn of its event loop since this was last asked. */
  longestBlockMs: number;
  /** The longest that it has waited for the disk to sync, since this was last asked. */
  longestSyncMs: number;
  /** Adds so many milliseconds to each of those syncs. */
  slowSyncs: undefined;
  startProfile: undefined;
  stopProfile: undefined;
}

export function childEnvironment(
  parent: NodeJS.ProcessEnv,
  settings: NodeJS.ProcessEnv,
): NodeJS.ProcessEnv {
  return { ...Object.fromEntries(INHERITED.map((name) => [name, parent[name]])), ...settings };
}

/** A bot's process, with the probe in it. */
export class Child {
  /** Rejects, with its last words, when the process ends. */
  readonly death: Promise<never>;
  wasStopped = false;
  readonly #process: ChildProcess;
  #output = "";

  /** `folder` is its working folder, and so where it would look for a .env. */
  constructor(name: string, args: string[], folder: string, settings: NodeJS.ProcessEnv) {
    this.#process = spawn(process.execPath, ["--expose-gc", "--import", PROBE, ...args], {
      cwd: folder,
      env: childEnvironment(process.env, settings),
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    for (const stream of [this.#process.stdout, this.#process.stderr]) {
      stream?.on("data", (chunk) => {
        this.#output = (this.#output + chunk).slice(-KEPT_OUTPUT);
      });
    }
    this.death = once(this.#process, "close").then(([code, signal]) => {
      throw new Error(`${name} ended with ${signal ?? `status ${code}`}. ${this.#output.trim()}`);
    });
    this.death.catch(() => {});
  }

  get pid(): number {
    return this.#process.pid as number;
  }

  /** One question at a time. */
  async ask<Question extends keyof Answers>(
    question: Question,
    argument?: string,
  ): Promise<Answers[Question]> {
    this.#process.send({ question, argument });
    const [{ answer }] = await Promise.race([this.death, once(this.#process, "message")]);
    return answer;
  }

  /** Stops the whole process for a while, as a paused virtual machine would. */
  async freeze(ms: number): Promise<void> {
    this.#process.kill("SIGSTOP");
    await delay(ms);
    this.#process.kill("SIGCONT");
  }

  /** Its data is thrown away, so there is nothing to stop in good order for. */
  async stop(): Promise<void> {
    this.wasStopped = true;
    this.#process.kill("SIGKILL");
    await this.death.catch(() => {});
  }
}
