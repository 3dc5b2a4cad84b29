import type { Message, Player } from "../../playground/discord/index.ts";

/** Settles once the board has changed, whether by the click's answer or by an edit after it. */
export async function clickAndSee(
  player: Player,
  board: Message,
  button: string,
): Promise<"shown" | "lost"> {
  const before = board.frame;
  const { kind } = await player.click(board, button);
  if (kind === "updated") return "shown";
  if (kind !== "acknowledged") return "lost";
  return board
    .shows((frame) => frame !== before)
    .then(
      () => "shown",
      () => "lost",
    );
}
