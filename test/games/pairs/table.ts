import type { Game, Setup, ViewContext } from "../../../src/games/game.ts";
import type { Pairs } from "../../../src/games/pairs/rules.ts";
import type { Input, Result } from "../../../src/games/rules.ts";
import type { Block, Button } from "../../../src/ui/blocks.ts";
import { input, setup, t, viewContext } from "../../support/games.ts";

/** A game in hand, played as the session manager would play it. */
export class Table<State extends Pairs> {
  state: State;
  result?: Result;

  constructor(
    readonly game: Game<State>,
    changes: Partial<Setup> = {},
    rows?: string[],
  ) {
    const { state } = game.deal(setup(changes));
    this.state = rows ? { ...state, board: rows.map((row) => row.split(" ")) } : state;
  }

  /** Returns the refusal, if there is one. */
  send(move: Input): string | undefined {
    const reaction = this.game.play(this.state, move);
    if ("refuse" in reaction) return t(reaction.refuse);
    if ("state" in reaction) {
      this.state = reaction.state;
      this.result = reaction.result;
    }
    return undefined;
  }

  press(...actions: (number | string)[]): this {
    for (const action of actions) {
      const refusal = this.send(input(String(action)));
      if (refusal) throw new Error(refusal);
    }
    return this;
  }

  type(text: string): string | undefined {
    return this.send(input("type", { text }));
  }

  view(changes: Partial<ViewContext> = {}): Block[] {
    return this.game.view(this.state, viewContext(changes));
  }

  text(changes: Partial<ViewContext> = {}): string {
    return parts(this.view(changes))
      .flatMap((part) => ("content" in part ? [part.content] : []))
      .join("\n");
  }

  buttons(): Button[] {
    return parts(this.view()).filter((part): part is Button => "custom_id" in part);
  }

  tile(tile: number): Button {
    return this.buttons()[tile - 1] as Button;
  }
}

function parts(blocks: readonly object[]): object[] {
  return blocks.flatMap((block) =>
    "components" in block ? parts(block.components as object[]) : [block],
  );
}

/** Tile n pairs with tile n + 8. */
export const MEMORY_ROWS = [
  "Fox Panda Whale Lemon",
  "Grapes Tulip Rocket Dice",
  "Fox Panda Whale Lemon",
  "Grapes Tulip Rocket Dice",
];

/** Card n pairs with card n + 5. */
export const CARD_ROWS = ["K 0 2 A 7", "K 0 2 A 7"];

export const DUEL = { slot: "duel", seats: 2 } as const;
export const DUELLISTS = {
  slot: "duel",
  players: [
    { id: "1", name: "Ann" },
    { id: "2", name: "*Bo*" },
  ],
} as const;
