import { type Board, gemAt } from "./gems.ts";
import { cellAt, SIZE } from "./grid.ts";
import { emojiOf } from "./look.ts";
import { showsColumn, showsRow, type Window } from "./window.ts";

// A zero-width space follows each letter, or pairs of them would merge into flags.
const LETTERS = [..."🇦🇧🇨🇩🇪🇫🇬🇭🇮🇯"].map((letter) => `${letter}\u200b`);
const HEADER = LETTERS.join("");
const NUMBERS = ["1️⃣", "2️⃣", "3️⃣", "4️⃣", "5️⃣", "6️⃣", "7️⃣", "8️⃣", "9️⃣", "🔟"];
const OUTSIDE_WINDOW = "▪️";

/**
 * The board, never more than eleven emoji wide, which is all that a phone has room for. Row numbers
 * come last, where their width cannot push the columns out of line: the window's are keycaps and
 * the others plain. The window's columns are lettered again underneath, next to the buttons.
 */
export function boardText(board: Board, window: Window): string {
  let lines = HEADER;
  for (let row = 0; row < SIZE; row++) {
    lines += "\n";
    for (let column = 0; column < SIZE; column++) {
      lines += emojiOf(gemAt(board, cellAt(row, column)));
    }
    lines += showsRow(window, row) ? NUMBERS[row] : ` ${row + 1}`;
  }
  const footer = LETTERS.map((letter, column) =>
    showsColumn(window, column) ? letter : OUTSIDE_WINDOW,
  );
  return `${lines}\n${footer.join("")}`;
}
