import type { Request } from "../../discord/request.ts";
import { type Block, button, card, GOLD, row, text } from "../../ui/blocks.ts";
import { ICONS } from "../../ui/icons.ts";
import type { App } from "../app.ts";
import { journeyTable } from "../journey/progress.ts";
import { journeyId } from "../journey/views.ts";
import { JOURNEY, listChoices, placeBlocks, tableSelects } from "../results/leaderboards.ts";
import type { Place } from "../results/ranks.ts";
import { chooseArt } from "../settings/look.ts";

/** The members who have finished a level in this server, by all the stars that they have. */
export async function journeyPage(request: Request, app: App): Promise<Block[]> {
  const { t, scope, player } = request;
  const art = await chooseArt(request, app);
  const describe = ({ score }: Place): string => t("league.stars", { count: score });
  const places = await placeBlocks(request, app.store.db, journeyTable(scope), describe, art);
  const open = journeyId("map", { owner: player.id, options: {} });
  return [
    card(
      GOLD,
      text(`### ${art.inText(ICONS.starFull)} ${t("journey.title")}`),
      ...places,
      text(`-# ${t("journey.table.rule")}`),
    ),
    row(button(open, { label: t("common.play"), colour: "blue" })),
    ...tableSelects(t, listChoices(app.games), player.id, JOURNEY, "all"),
  ];
}
