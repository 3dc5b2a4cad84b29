import { ButtonStyle } from "discord-api-types/v10";
import type { Message, Player } from "../../playground/discord/index.ts";
import { idOfAction } from "../../playground/simulated/faces.ts";
import { clickAndSee } from "./click.ts";
import type { Turn } from "./pace.ts";

/** A move takes these three clicks. The last one swaps, and sets off the cascades. */
export interface GemfallPlayer {
  hint: Turn;
  pick: Turn;
  swap: Turn;
}

export async function startGemfall(player: Player): Promise<GemfallPlayer> {
  const { message: menu } = await player.command("match3");
  const { message: board } = await player.click(menu, "Start");
  const tapHinted: Turn = () => clickAndSee(player, board, hintedGem(board) ?? "the hinted gem");
  return {
    hint: () => clickAndSee(player, board, idOfAction(board.buttons, "hint")),
    pick: tapHinted,
    async swap() {
      const result = await tapHinted();
      // A hint stays until the board changes, so one that is left means that nothing was crushed.
      return hintedGem(board) ? "lost" : result;
    },
  };
}

function hintedGem(board: Message): string | undefined {
  return board.buttons.find(({ style }) => style === ButtonStyle.Success)?.customId;
}
