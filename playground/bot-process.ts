import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { readableOn } from "../src/lib/log.ts";
import { packagePath } from "../src/lib/package.ts";

const BIN = packagePath("bin/tiletone.js");
const STOP_TIMEOUT_MS = 10_000;
/** The playground announces itself, and the invite link would lead nowhere. */
const ROUTINE = /Tiletone is (starting|connected|stopping)/;
/** These are set to empty, because the operator's environment may hold them for the real bot. */
const BLANKED = { DATABASE_URL: "", METRICS_PORT: "", SHARD_COUNT: "", SHARD_IDS: "" };

export interface Ending {
  /** True for a normal exit and for Ctrl-C, which reaches the bot as well as its parent. */
  orderly: boolean;
  cause: string;
}

/** The unmodified bot, started as an operator would start it. */
export class BotProcess {
  readonly ended: Promise<Ending>;
  readonly #child: ChildProcess;
  readonly #errorLines: string[] = [];
  #holdsErrors = true;

  /** `folder` is its working folder, which keeps it away from the operator's .env. */
  constructor(folder: string, settings: Record<string, string>) {
    this.#child = spawn(process.execPath, [BIN], {
      cwd: folder,
      env: { ...process.env, ...BLANKED, ...settings },
      // The bot exits when the IPC channel closes, so it cannot outlive even a killed parent.
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    const output = readableOn(process.stdout) ?? process.stdout;
    eachLine(this.#child.stdout, (line) => {
      if (!ROUTINE.test(line)) output.write(`${line}\n`);
    });
    eachLine(this.#child.stderr, (line) => this.#onErrorLine(line));
    this.ended = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve({ orderly: false, cause: error.message }));
      this.#child.on("close", (code, signal) => resolve(this.#explain(code, signal)));
    });
  }

  /**
   * Starts printing the bot's errors. They are held back at first, so that a failed start is
   * reported once.
   */
  passOnErrors(): void {
    this.#holdsErrors = false;
    for (const line of this.#errorLines.splice(0)) this.#onErrorLine(line);
  }

  async stop(): Promise<void> {
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), STOP_TIMEOUT_MS);
    this.#child.kill("SIGTERM");
    await this.ended;
    clearTimeout(timer);
  }

  #onErrorLine(line: string): void {
    if (this.#holdsErrors) this.#errorLines.push(line);
    else process.stderr.write(`${line}\n`);
  }

  #explain(code: number | null, signal: NodeJS.Signals | null): Ending {
    const status = signal ? `It was ended by ${signal}.` : `It exited with status ${code}.`;
    return {
      orderly: code === 0 || signal === "SIGINT",
      cause: this.#errorLines.join("\n") || status,
    };
  }
}

function eachLine(input: Readable | null, take: (line: string) => void): void {
  if (input) createInterface({ input }).on("line", take);
}
