import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import type { Block, Row } from "../../ui/blocks.ts";
import { button, card, GOLD, row, rows, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { openId, PLAY_ROUTE, SHOW_GAMES } from "../boards/links.ts";
import { showOn } from "../boards/replies.ts";
import { readToday } from "../daily/daily.ts";
import type { Today } from "../daily/views.ts";
import { nextDailyButton, nextToPlay, shareButton, todayLines } from "../daily/views.ts";
import { applyChosenLanguages, languageSelects, pickedLanguage } from "../settings/language.ts";
import { chooseArt } from "../settings/look.ts";
import type { Preferences } from "../settings/preferences.ts";
import { changePreferences, PREFERENCES, readPreferences } from "../settings/preferences.ts";
import { readSettings } from "../settings/server-settings.ts";

const SET = "set";
const LANGUAGE = "language";

/** What /play shows: the games, today's dailies and the player's options. */
export async function playScreen(request: Request, app: App): Promise<Block[]> {
  const { t, player } = request;
  const [art, today, chosen] = await Promise.all([
    chooseArt(request, app),
    readToday(request, app),
    readPreferences(app.store.db, player.id),
  ]);
  const isPrivate =
    chosen.private ?? (await readSettings(app.store.db, request.scope)).private_boards === 1;
  const games = app.games.map((game) =>
    button(openId(game, player.id), { ...art.onButton(game.icon), label: t(game.title) }),
  );
  return [
    text(`### ${t("play.heading")}`),
    ...rows(games, 2),
    card(GOLD, text(...todayLines(t, art, today)), ...dailyRow(t, today)),
    optionsSelect(t, { ...chosen, private: isPrivate }),
    ...languageSelects(
      t,
      app.languages,
      (index) => customId(PLAY_ROUTE, LANGUAGE, index),
      chosen.language,
    ),
  ];
}

function dailyRow(t: Translator, today: Today): Row[] {
  const next = nextToPlay(today);
  const played = today.entries.some(({ result }) => result);
  const buttons = [
    ...(next ? [nextDailyButton(t, next)] : []),
    ...(played ? [shareButton(t, today.day, next ? "grey" : "blue")] : []),
  ];
  return buttons.length > 0 ? [row(...buttons)] : [];
}

/** Picking an option switches it. Each value says which way, so an outdated screen does as it says. */
function optionsSelect(t: Translator, chosen: Preferences): Row {
  const on = PREFERENCES.filter((name) => chosen[name]).map((name) => t(`play.option.${name}`));
  const options = PREFERENCES.map((name) => ({
    label: t(chosen[name] ? `play.turnOff.${name}` : `play.turnOn.${name}`),
    description: t(`play.about.${name}`),
    value: `${name}:${chosen[name] ? "off" : "on"}`,
  }));
  const placeholder =
    on.length > 0 ? t("play.optionsOn", { options: t.list(on) }) : t("play.options");
  return select(customId(PLAY_ROUTE, SET), placeholder, options);
}

/** The screen is private and names no player, so whoever uses it acts for themselves. */
export const PLAY_ROUTES: Routes<App> = {
  [PLAY_ROUTE]: async (request, app, [action]) => {
    if (action === SET) {
      const [picked, state] = (request.values[0] ?? "").split(":");
      const name = PREFERENCES.find((it) => it === picked);
      if (!name) return undefined;
      await app.store.write((db) =>
        changePreferences(db, request.player.id, { [name]: Number(state === "on") }),
      );
    } else if (action === LANGUAGE) {
      const language = pickedLanguage(request, app.languages);
      await app.store.write((db) => changePreferences(db, request.player.id, { language }));
      await applyChosenLanguages(request, app.store.db);
    } else if (action !== SHOW_GAMES) return undefined;
    return showOn(request.target(true), await playScreen(request, app));
  },
};
