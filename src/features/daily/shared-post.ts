import { ComponentType } from "discord-api-types/v10";
import type { ResultCard } from "../../adapters/pictures/result-card.ts";
import type { Player } from "../../games/game.ts";
import type { Streak } from "../../lib/streak.ts";
import type { Art } from "../../ui/art.ts";
import type { Block } from "../../ui/blocks.ts";
import { button, card, GOLD, row, text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import { TODAY_ID } from "./keys.ts";
import type { DailyEntry } from "./views.ts";
import { gaveUp, scoreOf, streakLine } from "./views.ts";

export const CARD_FILE = "daily.png";

export interface SharedDay {
  player: Player;
  day: string;
  streak: Streak;
  entries: readonly Pick<DailyEntry, "game" | "result">[];
}

/** It gives away nothing of any deal. `cardFile` names the picture, once that is drawn. */
export function sharedPost(
  t: Translator,
  art: Art,
  { player, day, streak, entries }: SharedDay,
  cardFile?: string,
): Block[] {
  const played = entries.flatMap(({ game, result }) =>
    result
      ? { game, picture: result.picture, words: { game: game.title, score: scoreOf(game, result) } }
      : [],
  );
  const summary = text(
    `### ${plain(player.name)}`,
    `-# ${t("daily.heading", { day: t.day(day) })}`,
    ...played.flatMap(({ game, picture, words }) => [
      `${art.inText(game.icon)} ${t("share.result", words)}`,
      picture,
    ]),
    streakLine(t, art, streak),
  );
  const results = t.list(played.map(({ words }) => t("share.altResult", words)));
  const media = { url: `attachment://${cardFile}` };
  const items = [{ media, description: t("share.alt", { results, streak: streak.days }) }];
  return [
    card(
      GOLD,
      summary,
      ...(cardFile ? [{ type: ComponentType.MediaGallery as const, items }] : []),
    ),
    row(button(TODAY_ID, { label: t("common.play"), colour: "blue" })),
  ];
}

export function resultCardOf({ entries, streak }: SharedDay): ResultCard {
  return {
    streak: streak.days,
    games: entries.map(({ game, result }) => ({
      icon: game.icon.layers,
      score: result && !gaveUp(result) ? result.score : undefined,
      isPlayed: result !== undefined,
    })),
  };
}
