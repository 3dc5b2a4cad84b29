import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { expect, onTestFinished, vi } from "vitest";
import { startPlayground } from "../../playground/start.ts";
import { untilArtIsUploaded } from "../support/art.ts";
import { DESKTOP, launchBrowser, PlaygroundPage } from "./tab.ts";

export { DESKTOP, PHONE, PlaygroundPage, TAP } from "./tab.ts";

/** For `expect.poll`, whose default of one second is too short on a busy machine. */
export const PATIENT = { timeout: 30_000 };

export interface Bench {
  readonly url: string;
  /** Opens another tab, as the first player. It closes with the test that calls this. */
  open(viewport?: typeof DESKTOP): Promise<PlaygroundPage>;
  stop(): Promise<void>;
  /** Starts again after `stop`, on the same port and with the same scores. */
  startAgain(): Promise<void>;
}

export interface BenchOptions {
  /** Waits for the bot to upload its art. Without this, every board is in Unicode. */
  art?: boolean;
  /** Takes each step of the clean-up. By default they run when the test ends. */
  atEnd?: (step: () => Promise<void>) => void;
}

/** A playground with a fresh database, and a browser. */
export async function startBench({
  art,
  atEnd = onTestFinished,
}: BenchOptions = {}): Promise<Bench> {
  const dataDir = await mkdtemp(join(tmpdir(), "tiletone-browser-"));
  atEnd(() => rm(dataDir, { recursive: true, force: true }));
  const start = (port: number) => {
    vi.stubEnv("ART", art ? "on" : "off");
    return startPlayground({ dataDir, logLevel: "warn", port });
  };
  let playground = await start(0);
  atEnd(() => playground.close());
  const browser = await launchBrowser();
  atEnd(() => browser.close());
  if (art) await untilArtIsUploaded(playground.discord);
  const { url } = playground;
  return {
    url,
    async open(viewport = DESKTOP) {
      const page = await browser.newPage({ viewport, locale: "en-US", colorScheme: "dark" });
      const faults: string[] = [];
      page.on("pageerror", (error) => faults.push(error.message));
      page.on("request", (request) => {
        const address = request.url();
        if (!address.startsWith(url) && !address.startsWith("data:"))
          faults.push(`loaded ${address}`);
      });
      onTestFinished(async () => {
        await page.close();
        expect(faults, "faults in the page").toEqual([]);
      });
      await page.goto(url);
      const tab = new PlaygroundPage(page);
      await tab.connected();
      return tab;
    },
    stop: () => playground.close(),
    async startAgain() {
      playground = await start(Number(new URL(url).port));
    },
  };
}
