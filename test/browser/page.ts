import { existsSync } from "node:fs";
import { mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { expect, onTestFinished } from "vitest";
import { startPlayground } from "../../playground/start.ts";

export const DESKTOP = { width: 1100, height: 760 };
export const PHONE = { width: 360, height: 780 };
/** For `expect.poll`, whose default of one second is too short on a busy machine. */
export const PATIENT = { timeout: 30_000 };

/** Slows each click, because a fast machine would exceed the bot's click limit for one player. */
export const TAP = { delay: 60 };

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

export interface Bench {
  readonly url: string;
  /** Opens another tab, as the first player. */
  open(viewport?: typeof DESKTOP): Promise<PlaygroundPage>;
  stop(): Promise<void>;
  /** Starts again after `stop`, on the same port and with the same scores. */
  startAgain(): Promise<void>;
}

/** A playground with a fresh database, and a browser. Both end with the test that calls this. */
export async function startBench(): Promise<Bench> {
  const dataDir = await mkdtemp(join(tmpdir(), "tiletone-browser-"));
  onTestFinished(() => rm(dataDir, { recursive: true, force: true }));
  const settings = { dataDir, logLevel: "warn" };
  let playground = await startPlayground({ ...settings, port: 0 });
  onTestFinished(() => playground.close());
  const browser = await launchBrowser();
  onTestFinished(() => browser.close());
  const { url } = playground;
  return {
    url,
    open: (viewport = DESKTOP) => openPage(browser, url, viewport),
    stop: () => playground.close(),
    async startAgain() {
      playground = await startPlayground({ ...settings, port: Number(new URL(url).port) });
    },
  };
}

function launchBrowser(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM_PATH || candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM_PATH.");
  // Without hinting, labels have the same width whatever the machine's font settings.
  const args = ["--disable-gpu", "--disable-quic", "--font-render-hinting=none"];
  return chromium.launch({ executablePath, args });
}

async function openPage(
  browser: Browser,
  url: string,
  viewport: typeof DESKTOP,
): Promise<PlaygroundPage> {
  const page = await browser.newPage({ viewport, locale: "en-US" });
  const faults: string[] = [];
  page.on("pageerror", (error) => faults.push(error.message));
  page.on("request", (request) => {
    const address = request.url();
    if (!address.startsWith(url) && !address.startsWith("data:")) faults.push(`loaded ${address}`);
  });
  onTestFinished(() => expect(faults, "faults in the page").toEqual([]));
  await page.goto(url);
  const opened = new PlaygroundPage(page);
  await opened.connected();
  return opened;
}

/** The playground as a player uses it. Each action resolves once its answer is on the screen. */
export class PlaygroundPage {
  readonly page: Page;
  readonly commandBox: Locator;
  readonly messages: Locator;
  /** The newest message, whichever that is when it is used. */
  readonly latest: Locator;
  readonly modal: Locator;

  constructor(page: Page) {
    this.page = page;
    this.commandBox = page.getByRole("combobox", { name: "Slash command" });
    this.messages = page.getByRole("article");
    this.latest = this.messages.last();
    this.modal = page.getByRole("dialog");
  }

  async connected(): Promise<void> {
    await this.page.locator("body[data-connected]").waitFor();
  }

  async settled(): Promise<void> {
    await this.page.locator("[data-pending]").first().waitFor({ state: "detached" });
  }

  message(key: string): Locator {
    return this.page.locator(`article[data-key="${key}"]`);
  }

  /**
   * Returns a locator that stays on the message that is newest now, even after others are posted.
   */
  async pin(): Promise<Locator> {
    return this.message(await this.latest.getAttribute("data-key"));
  }

  /** Types a whole line, such as `/simon style:strip`, and returns the message that answers it. */
  async command(line: string): Promise<Locator> {
    await this.commandBox.fill(line);
    return this.#send();
  }

  /** Runs a command whose last option is a file: `upload("/scores import file:", …)`. */
  async upload(line: string, name: string, contents: string | Buffer): Promise<Locator> {
    await this.commandBox.fill(line);
    const opening = this.page.waitForEvent("filechooser");
    await this.page.getByRole("option", { name: "Choose a file" }).click();
    await (await opening).setFiles({ name, mimeType: "text/csv", buffer: Buffer.from(contents) });
    await expect.poll(() => this.commandBox.inputValue(), PATIENT).toContain(name);
    return this.#send();
  }

  /** A string matches the whole label, with or without an emoji before it. */
  button(label: string | RegExp, message: Locator = this.latest): Locator {
    if (typeof label !== "string") return message.getByRole("button", { name: label });
    return message.getByRole("button").filter({ has: this.page.getByText(label, { exact: true }) });
  }

  async press(label: string | RegExp, message: Locator = this.latest): Promise<void> {
    await this.button(label, message).click(TAP);
    await this.settled();
  }

  /** Picks an option of the message's first select. */
  async choose(option: string | RegExp, message: Locator = this.latest): Promise<void> {
    await message.locator('[aria-haspopup="listbox"]').first().click();
    await this.page.locator("#select-menu").getByRole("option", { name: option }).first().click();
    await this.settled();
  }

  /** Fills in and submits a modal of one field. */
  async answer(text: string): Promise<void> {
    await this.modal.getByRole("textbox").fill(text);
    await this.modal.getByRole("button", { name: "Submit" }).click();
    await this.modal.waitFor({ state: "detached" });
  }

  async sees(text: string | RegExp, message: Locator = this.latest): Promise<void> {
    await message.filter({ hasText: text }).waitFor();
  }

  /** Ann has Manage Server; Ben and Cleo do not. */
  async playAs(name: "Ann" | "Ben" | "Cleo"): Promise<void> {
    const players = this.page.getByLabel("Playing as");
    const id = await players.locator("option", { hasText: name }).getAttribute("value");
    await players.selectOption(id);
    await this.page.locator(`body[data-player="${name}"]`).waitFor();
  }

  /** How many lines each row of buttons takes: 1 unless it wraps. */
  linesPerRow(message: Locator = this.latest): Promise<number[]> {
    return message
      .locator(".row")
      .evaluateAll((rows) =>
        rows.map(
          (row) => new Set([...row.children].map((it) => it.getBoundingClientRect().y)).size,
        ),
      );
  }

  scrollsSideways(): Promise<boolean> {
    return this.page
      .locator("html, #scroller")
      .evaluateAll((boxes) => boxes.some((box) => box.scrollWidth > box.clientWidth));
  }

  async screenshot(name: string): Promise<void> {
    await this.page.screenshot({ path: join("test-output", `${name}.png`) });
  }

  async #send(): Promise<Locator> {
    await this.page.getByRole("button", { name: "Send", exact: true }).click();
    expect(await this.page.locator("#command-problem").textContent()).toBe("");
    await this.settled();
    return this.pin();
  }
}
