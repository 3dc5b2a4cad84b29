import { type ChildProcess, fork } from "node:child_process";
import { once } from "node:events";
import { join } from "node:path";
import { createInterface } from "node:readline";
import { fileURLToPath } from "node:url";
import type { LocalDiscord } from "../../../playground/discord/index.ts";
import { MINUTE } from "../../../src/lib/clock.ts";
import { childEnvironment } from "../../rig/child.ts";
import type { Report } from "../report.ts";
import type { Order, Vitals } from "./protocol.ts";
import type { SabotageName } from "./sabotage.ts";

const ENTRY = fileURLToPath(new URL("entry.ts", import.meta.url));
const PATIENCE = 2 * MINUTE;
/** The only lines that injected faults may put in the log. */
const EXPECTED_WARNING =
  /^\{"level":40,.*"msg":"(Discord did not take a request|An interaction was dropped unanswered|Gateway error|The gateway is down[^"]*)"/;

/** The voice server's, which the bot has to trust. */
export const certificateIn = (dataDir: string): string => join(dataDir, "voice.pem");

export interface ChildParts {
  discord: LocalDiscord;
  dataDir: string;
  report: Report;
  sabotage: SabotageName | undefined;
}

/** One life of the bot. Any end but `kill`, and any error in its log, is a finding. */
export class BotChild {
  readonly ready: Promise<Vitals>;
  readonly #process: ChildProcess;
  readonly #closed: Promise<unknown>;
  #killed = false;

  constructor({ discord, dataDir, report, sabotage }: ChildParts) {
    this.#process = fork(ENTRY, sabotage ? [sabotage] : [], {
      execArgv: ["--expose-gc", "--import", import.meta.resolve("tsx")],
      env: childEnvironment(process.env, {
        DISCORD_TOKEN: discord.token,
        DISCORD_API_URL: discord.apiUrl,
        DATA_DIR: dataDir,
        NODE_EXTRA_CA_CERTS: certificateIn(dataDir),
        LOG_LEVEL: "warn",
      }),
      stdio: ["ignore", "pipe", "pipe", "ipc"],
    });
    const { stdout, stderr } = this.#process;
    let complaints = "";
    stderr?.on("data", (chunk) => {
      complaints += chunk;
    });
    if (stdout) {
      createInterface({ input: stdout }).on("line", (line) => {
        const warning = EXPECTED_WARNING.exec(line)?.[1];
        if (warning) report.count(`warnings: ${warning}`);
        else report.fail("crash", `It logged ${line}`);
      });
    }
    this.#closed = once(this.#process, "close").then(([code, signal]) => {
      if (!this.#killed) report.fail("crash", `It ended with ${code ?? signal}. ${complaints}`);
    });
    this.ready = this.#nextVitals();
  }

  get isAlive(): boolean {
    return this.#process.connected;
  }

  ask(order: Order): Promise<Vitals> {
    if (this.isAlive) this.#process.send(order);
    return this.#nextVitals();
  }

  async kill(): Promise<void> {
    this.#killed = this.isAlive;
    this.#process.kill("SIGKILL");
    await this.#closed;
  }

  async #nextVitals(): Promise<Vitals> {
    const answer = once(this.#process, "message", { signal: AbortSignal.timeout(PATIENCE) });
    const [vitals] = await Promise.race([answer, this.#closed.then(() => [])]).catch(() => []);
    if (!vitals) throw new BotLost(`The bot ${this.isAlive ? "hangs" : "is gone"}.`);
    return vitals as Vitals;
  }
}

export class BotLost extends Error {}
