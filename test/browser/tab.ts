import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium, type Locator, type Page } from "playwright-core";
import { GUARD_MS, isGuarded } from "../../src/ui/stray-taps.ts";

export const DESKTOP = { width: 1100, height: 760 };
export const PHONE = { width: 360, height: 640 };

/** Slows each click, because a fast machine would exceed the bot's click limit for one player. */
export const TAP = { delay: 60 };

const BROWSER_NAMES = ["chromium", "chromium-browser", "google-chrome"];

export function launchBrowser(): Promise<Browser> {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = BROWSER_NAMES.flatMap((name) => folders.map((folder) => join(folder, name)));
  const executablePath = process.env.CHROMIUM_PATH || candidates.find((path) => existsSync(path));
  if (!executablePath) throw new Error("No Chromium on PATH. Install it, or set CHROMIUM_PATH.");
  // Without hinting, labels have the same width whatever the machine's font settings.
  const args = ["--disable-gpu", "--disable-quic", "--font-render-hinting=none"];
  return chromium.launch({ executablePath, args });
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
    await this.settled();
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
    const box = await this.commandBox.elementHandle();
    await this.page.waitForFunction(([input, part]) => input.value.includes(part), [box, name]);
    return this.#send();
  }

  /** A string matches the whole label, with or without an emoji before it. */
  button(label: string | RegExp, message: Locator = this.latest): Locator {
    if (typeof label !== "string") return message.getByRole("button", { name: label });
    return message.getByRole("button").filter({ has: this.page.getByText(label, { exact: true }) });
  }

  async press(label: string | RegExp, message: Locator = this.latest): Promise<void> {
    await this.tap(this.button(label, message));
  }

  /** Picks an option of one of the message's selects, counted from 0. */
  async choose(option: string | RegExp, message: Locator = this.latest, select = 0): Promise<void> {
    await message.locator('[aria-haspopup="listbox"]').nth(select).click();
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
    try {
      await message.filter({ hasText: text }).waitFor();
    } catch (cause) {
      throw new Error(`${text} never appeared in: ${await message.allTextContents()}`, { cause });
    }
  }

  /** Ann has Manage Server; Ben and Cleo do not. */
  async playAs(name: "Ann" | "Ben" | "Cleo"): Promise<void> {
    const players = this.page.getByLabel("Playing as");
    const unfold = this.page.getByRole("button", { name: "Playground controls" });
    const isFolded = await unfold.isVisible();
    if (isFolded) await unfold.click();
    const id = await players.locator("option", { hasText: name }).getAttribute("value");
    await players.selectOption(id);
    await this.page.locator(`body[data-player="${name}"]`).waitFor();
    if (isFolded) await this.page.keyboard.press("Escape");
  }

  /** The button at this place in the message's rows, counted from 0. */
  tile(place: number, message: Locator = this.latest): Locator {
    return message.locator(".row button").nth(place);
  }

  /** The button for one of the game's own actions, which may have no label. */
  action(name: string, message: Locator = this.latest): Locator {
    return message.locator(`[data-custom-id$=":${name}"]`);
  }

  /** The Play button beside a game on the screen of /play. */
  playButton(game: string, message: Locator = this.latest): Locator {
    return message.locator(`[data-custom-id^="${game}:open:"]`);
  }

  async tap(button: Locator): Promise<void> {
    const id = Number(await button.getAttribute("data-id"));
    if (isGuarded({ id })) await this.page.waitForTimeout(GUARD_MS);
    await button.click(TAP);
    await this.settled();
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
    const problem = await this.page.locator("#command-problem").textContent();
    if (problem) throw new Error(problem);
    await this.settled();
    return this.pin();
  }
}
