/** Keeps the latest items added, in constant time for each. */
export class Recent<Item> {
  readonly #limit: number;
  #items: Item[] = [];

  constructor(limit: number) {
    this.#limit = limit;
  }

  add(item: Item): void {
    if (this.#limit === 0) return;
    this.#items.push(item);
    if (this.#items.length >= 2 * this.#limit) this.#items = this.list();
  }

  list(): Item[] {
    return this.#items.slice(-this.#limit);
  }

  clear(): void {
    this.#items = [];
  }
}
