import type { APITextDisplayComponent } from "discord.js";
import { GUEST_PREFIX } from "../../adapters/store/names.ts";
import type { Line, ScoreTable } from "../../adapters/store/score-table.ts";
import { chunks } from "../../lib/chunks.ts";
import { text } from "../../ui/blocks.ts";
import { count, plain } from "../../ui/text.ts";

export const NO_SCORES = "There are no scores here yet. Press Play to set the first.";

// A name can be twenty emoji, and a text block shows fewer than 199 emoji and marks.
const LINES_A_BLOCK = 5;
const NONE = "–";

export function viewScores({ top, own }: ScoreTable): APITextDisplayComponent[] {
  const lead = top.length > 0 ? "-# Fewest attempts first" : NO_SCORES;
  const parts = chunks(top, LINES_A_BLOCK).map((lines) => text(...lines.map(describe)));
  const blocks = [text("### Concentration · Scores", lead), ...parts];
  return own ? [...blocks, text("-# Your line", describe(own))] : blocks;
}

function describe({ rank, player, name, best, latest, played }: Line): string {
  const place = rank === undefined ? "" : `${rank}. `;
  const guest = player.startsWith(GUEST_PREFIX) ? " (guest)" : "";
  const scores = `best ${best ?? NONE} · latest ${latest ?? NONE} · ${count(played, "game")}`;
  return `**${place}${plain(name)}**${guest} · ${scores}`;
}
