import type { Upload } from "../../actions.ts";
import { MAX_UPLOAD_BYTES, type View } from "../../protocol.ts";
import type { CommandAction } from "../channel.ts";
import { byId } from "../dom.ts";
import { Listbox } from "../listbox.ts";
import { listRunnables } from "./catalogue.ts";
import { parseLine, type Vocabulary } from "./parse.ts";
import { type Suggestion, suggest } from "./suggest.ts";

/** The slash-command box. Its text is its whole state, so picking and typing cannot disagree. */
export class CommandBox {
  readonly #input = byId("command", HTMLInputElement);
  readonly #popup = byId("suggestions-popup", HTMLElement);
  readonly #problem = byId("command-problem", HTMLElement);
  readonly #chooser = byId("file-chooser", HTMLInputElement);
  readonly #listbox = new Listbox(byId("suggestions", HTMLElement), this.#input, (index) =>
    this.#take(index),
  );
  readonly #uploads = new Map<string, Upload>();
  readonly #run: (action: CommandAction) => void;
  #view: View | undefined;
  #items: Suggestion[] = [];

  constructor(run: (action: CommandAction) => void) {
    this.#run = run;
    this.#input.addEventListener("input", () => this.#suggest());
    this.#input.addEventListener("click", () => this.#suggest());
    this.#input.addEventListener("blur", () => this.#hideSuggestions());
    this.#input.addEventListener("keydown", (event) => this.#onKey(event));
    this.#chooser.addEventListener("change", () => void this.#attach());
    byId("list-commands", HTMLElement).addEventListener("click", () => this.type("/"));
    byId("composer", HTMLElement).addEventListener("submit", (event) => {
      event.preventDefault();
      this.#submit();
    });
  }

  show(view: View): void {
    const newest = (it?: View): string | undefined => it?.messages.at(-1)?.id;
    const isOutdated =
      newest(view) !== newest(this.#view) || view.isStarting !== this.#view?.isStarting;
    if (isOutdated) this.#problem.textContent = "";
    this.#view = view;
  }

  type(line: string): void {
    this.#input.value = line;
    this.#input.focus();
    this.#suggest();
  }

  #vocabulary(): Vocabulary {
    const { commands = [], people = [] } = this.#view ?? {};
    return { runnables: listRunnables(commands), people, files: [...this.#uploads.keys()] };
  }

  #suggest(): void {
    const { title, items, completes } = suggest(this.#input.value, this.#vocabulary());
    this.#problem.textContent = "";
    byId("suggestions-title", HTMLElement).textContent = title;
    this.#popup.hidden = title === "" || (items.length === 0 && !completes);
    this.#offer(items, completes ? 0 : undefined);
  }

  #hideSuggestions(): void {
    this.#popup.hidden = true;
    this.#offer([], undefined);
  }

  #offer(items: Suggestion[], active: number | undefined): void {
    this.#items = items;
    this.#input.ariaExpanded = String(items.length > 0);
    this.#listbox.show(items, active);
  }

  #onKey(event: KeyboardEvent): void {
    if (event.isComposing || this.#listbox.move(event)) return;
    if (event.key === "Escape") this.#hideSuggestions();
    const { active } = this.#listbox;
    const completes = event.key === "Tab" && !event.shiftKey && this.#items.length > 0;
    if (!completes && !(event.key === "Enter" && active !== undefined)) return;
    event.preventDefault();
    this.#take(active ?? 0);
  }

  #take(index: number): void {
    const item = this.#items[index];
    if (!item) return;
    this.type(item.line);
    if (item.choosesFile) this.#chooser.click();
  }

  async #attach(): Promise<void> {
    const file = this.#chooser.files?.[0];
    this.#chooser.value = "";
    if (!file) return;
    if (file.size > MAX_UPLOAD_BYTES) return this.#refuse("Discord takes files of up to 10 MiB.");
    try {
      this.#uploads.set(file.name, await readUpload(file));
      this.type(`${this.#input.value}${file.name} `);
    } catch {
      this.#refuse(`${file.name} could not be read.`);
    }
  }

  #submit(): void {
    const line = this.#input.value.trim();
    if (line === "") return;
    if (this.#view?.isStarting) {
      this.#refuse("The bot is still starting. Send this again in a moment.");
      return;
    }
    const parsed = parseLine(line, this.#vocabulary());
    if ("problem" in parsed) {
      this.#refuse(parsed.problem);
      return;
    }
    const uploads = Object.entries(parsed.files).map(([option, name]) => [
      option,
      this.#uploads.get(name),
    ]);
    const { path, values } = parsed;
    this.#run({ kind: "command", path, values, uploads: Object.fromEntries(uploads) });
    this.#uploads.clear();
    this.#input.value = "";
    this.#suggest();
  }

  #refuse(problem: string): void {
    this.#hideSuggestions();
    this.#problem.textContent = problem;
  }
}

export function readUpload(file: File): Promise<Upload> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onerror = () => reject(reader.error);
    reader.onload = () => {
      const [, base64 = ""] = String(reader.result).split(";base64,");
      resolve({ name: file.name, base64 });
    };
    reader.readAsDataURL(file);
  });
}
