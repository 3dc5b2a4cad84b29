import type { APITextDisplayComponent } from "discord.js";
import type { Request } from "../../adapters/discord/request.ts";
import { isGuest } from "../../adapters/store/names.ts";
import type { Place, Table } from "../../adapters/store/rankings.ts";
import { namesOn, placeOf, topPlaces } from "../../adapters/store/rankings.ts";
import type { Db } from "../../adapters/store/schema.ts";
import { chunks } from "../../lib/chunks.ts";
import type { Art } from "../../ui/art.ts";
import { text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import { plain } from "../../ui/text.ts";
import type { Text } from "../../ui/translator.ts";

export const MEDALS = [ICONS.gold, ICONS.silver, ICONS.bronze];

const TABLE_SIZE = 10;
// A name can be 32 emoji, and a text block shows no more than 199.
const LINES_A_BLOCK = 5;

/** The top of a table, and the caller's own line if it is further down. An empty table has no blocks. */
export async function placeBlocks(
  { t, player }: Request,
  art: Art,
  db: Db,
  table: Table,
  describe: (score: number) => Text,
): Promise<APITextDisplayComponent[]> {
  const top = await topPlaces(db, table, TABLE_SIZE);
  const listed = top.length < TABLE_SIZE || top.some((place) => place.player === player.id);
  const own = listed ? undefined : await placeOf(db, table, player.id);
  const names = await namesOn(db, table, [...top.map((place) => place.player), player.id]);

  const line = ({ rank, score, player: id }: Place): string => {
    const name = names.get(id) ?? "";
    const who = isGuest(id) ? t("name.guest", { name: plain(name) }) : plain(name);
    const medal = art.isDrawn ? MEDALS[rank - 1] : undefined;
    const entry = `${medal ? art.inText(medal) : `${rank}\\.`} ${who} · ${t(describe(score))}`;
    return id === player.id ? `**${entry}**` : entry;
  };
  return [
    ...chunks(top, LINES_A_BLOCK).map((places) => text(...places.map(line))),
    ...(own ? [text(`-# ${t("leaderboard.ownRank")}`, line(own))] : []),
  ];
}
