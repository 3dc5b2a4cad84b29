import { type ChildProcess, spawn } from "node:child_process";
import { createInterface } from "node:readline";
import type { Readable } from "node:stream";
import { fileURLToPath } from "node:url";

const BIN = fileURLToPath(new URL("../bin/tiletone.js", import.meta.url));
const STOP_PATIENCE_MS = 10_000;
const INVITE_LINK = "oauth2/authorize";
/** Empty, not absent, or the bot would take the operator's real values from .env. */
const BLANKED = { DATABASE_URL: "", METRICS_PORT: "", SHARD_COUNT: "", SHARD_IDS: "" };

export interface Ending {
  /** Ctrl-C reaches the bot as well as its parent, and is no fault. */
  orderly: boolean;
  cause: string;
}

/** The unmodified bot, started as an operator would start it. */
export class BotProcess {
  readonly ended: Promise<Ending>;
  readonly #child: ChildProcess;
  readonly #complaints: string[] = [];
  #holdsComplaints = true;

  constructor(settings: Record<string, string>) {
    this.#child = spawn(process.execPath, [BIN], {
      env: { ...process.env, ...BLANKED, ...settings },
      // The bot exits when the IPC channel closes, so it cannot outlive even a killed parent.
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    eachLine(this.#child.stdout, (line) => {
      if (!line.includes(INVITE_LINK)) process.stdout.write(`${line}\n`);
    });
    eachLine(this.#child.stderr, (line) => this.#complain(line));
    this.ended = new Promise((resolve) => {
      this.#child.on("error", (error) => resolve({ orderly: false, cause: error.message }));
      this.#child.on("close", (code, signal) => resolve(this.#explain(code, signal)));
    });
  }

  /** Until now its errors were held back, so that a failure to start is reported only once. */
  passOnErrors(): void {
    this.#holdsComplaints = false;
    for (const line of this.#complaints.splice(0)) this.#complain(line);
  }

  async stop(): Promise<void> {
    const timer = setTimeout(() => this.#child.kill("SIGKILL"), STOP_PATIENCE_MS);
    this.#child.kill("SIGTERM");
    await this.ended;
    clearTimeout(timer);
  }

  #complain(line: string): void {
    if (this.#holdsComplaints) this.#complaints.push(line);
    else process.stderr.write(`${line}\n`);
  }

  #explain(code: number | null, signal: NodeJS.Signals | null): Ending {
    const status = signal ? `It was ended by ${signal}.` : `It exited with status ${code}.`;
    return {
      orderly: code === 0 || signal === "SIGINT",
      cause: this.#complaints.join("\n") || status,
    };
  }
}

function eachLine(input: Readable | null, take: (line: string) => void): void {
  if (input) createInterface({ input }).on("line", take);
}
