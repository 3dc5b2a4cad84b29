import type { Routes } from "../../discord/command.ts";
import type { Request } from "../../discord/request.ts";
import { asRelay, type Game } from "../../games/game.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, button, card, GOLD, row, section, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { HELP_SCREEN_ID, openId, PLAY_ROUTE, PLAY_SCREEN_ID, SHOW_GAMES } from "../boards/links.ts";
import { showOn } from "../boards/replies.ts";
import { TODAY_ID } from "../daily/buttons.ts";
import { readToday } from "../daily/daily.ts";
import { gameName, nextToPlay, type Today } from "../daily/views.ts";
import { LEVELS } from "../journey/levels.ts";
import { countStars, type Progress, readProgress, suggestLevel } from "../journey/progress.ts";
import { journeyId } from "../journey/views.ts";
import { RELAY_OPEN_ID } from "../relay/relay.ts";
import { applyChosenLanguages, languageSelects, pickedLanguage } from "../settings/language.ts";
import {
  changePreferences,
  chooseArt,
  PREFERENCES,
  readPreferences,
} from "../settings/preferences.ts";
import { readSettings } from "../settings/server-settings.ts";

const OPTIONS = "options";
const SET = "set";
const LANGUAGE = "language";

/** What /play shows: today's dailies and the journey, and then the games. */
export async function playScreen(request: Request, app: App): Promise<Block[]> {
  const { t, player } = request;
  const [art, today, progress] = await Promise.all([
    chooseArt(request, app),
    readToday(request, app),
    readProgress(app.store.db, player.id),
  ]);
  // A daily allows one attempt, so a newcomer is led to the journey, which teaches the games.
  const isNewcomer = progress.size === 0 && today.streak.best === 0;
  const isDailyNext = !isNewcomer && nextToPlay(today) !== undefined;
  const daily = button(TODAY_ID, {
    label: t("leaderboard.period.today"),
    colour: isDailyNext ? "blue" : "grey",
  });
  const journey = button(journeyId("map", { owner: player.id, options: {} }), {
    label: t("journey.title"),
    colour: isDailyNext ? "grey" : "blue",
  });
  return [
    text(`### ${t("play.heading")}`),
    card(
      GOLD,
      section(text(...describeToday(t, art, today)), daily),
      section(text(...describeJourney(t, art, progress)), journey),
    ),
    ...app.games.map((game) =>
      section(
        text(nameGame(t, art, app, game), `-# ${t(game.lesson?.tagline ?? game.summary)}`),
        button(openId(game, player.id), { label: t("common.play") }),
      ),
    ),
    ...(request.inBotDm ? [] : relaySections(t, art, app)),
    row(
      button(HELP_SCREEN_ID, { label: t("help.button.rules") }),
      // The globe is there for whoever cannot read the language that the screen is in.
      button(customId(PLAY_ROUTE, OPTIONS), { label: t("play.button.options"), emoji: "🌐" }),
    ),
  ];
}

/** A command that is not its game's English name, as /match3 is not, is written beside the name. */
export function nameGame(t: Translator, art: Art, { languages }: App, game: Game): string {
  const isNamesake = languages.of("en")(game.title).toLowerCase() === game.id;
  return `${gameName(t, art, game)}${isNamesake ? "" : ` /${game.id}`}`;
}

function relaySections(t: Translator, art: Art, { games }: App): Block[] {
  const game = games.find(({ relay }) => relay);
  if (!game) return [];
  const about = text(gameName(t, art, asRelay(game)), `-# ${t("play.relay")}`);
  return [section(about, button(RELAY_OPEN_ID, { label: t("common.play") }))];
}

function describeToday(t: Translator, art: Art, { entries, streak }: Today): string[] {
  const played = entries.filter(({ isAttempted, isLive }) => isAttempted && !isLive).length;
  const count = t("play.dailiesPlayed", { played, total: entries.length });
  const days = streak.days > 0 ? ` · ${art.inText(ICONS.streak)} ${streak.days}` : "";
  return [`${art.inText(ICONS.daily)} **${t("play.dailies")}**`, `-# ${count}${days}`];
}

function describeJourney(t: Translator, art: Art, progress: Progress): string[] {
  const place = t("play.levelOf", { number: suggestLevel(progress).number, total: LEVELS.length });
  const count = countStars(progress);
  return [
    `${art.inText(ICONS.starFull)} **${place}**`,
    `-# ${count > 0 ? t("journey.total", { count }) : t("play.startHere")}`,
  ];
}

/** Each button says which way it switches, so an outdated screen does as it says. */
async function optionsScreen(
  { t, player, scope }: Request,
  { store: { db }, languages }: App,
): Promise<Block[]> {
  const own = await readPreferences(db, player.id);
  const isPrivate = own.private ?? (await readSettings(db, scope)).private_boards === 1;
  const chosen = { ...own, private: isPrivate };
  const switches = PREFERENCES.map((name) => {
    const [state, other] = chosen[name] ? ["on", "off"] : ["off", "on"];
    return section(
      text(
        `**${t(`play.option.${name}`)}** · ${t("play.state", { state })}`,
        `-# ${t(`play.about.${name}`)}`,
      ),
      button(customId(PLAY_ROUTE, SET, name, other), {
        label: t("play.button.turn", { state: other }),
        guarded: true,
      }),
    );
  });
  return [
    text(`### ${t("play.options")}`, `-# ${t("play.optionsKept")}`),
    ...switches,
    ...languageSelects(t, languages, (at) => customId(PLAY_ROUTE, LANGUAGE, at), own.language),
    row(button(PLAY_SCREEN_ID, { label: t("common.back"), colour: "blue" })),
  ];
}

/** The screens are private and name no player, so whoever uses them acts for themselves. */
export const PLAY_ROUTES: Routes<App> = {
  [PLAY_ROUTE]: async (request, app, [action, ...args]) => {
    if (action === SHOW_GAMES) return showOn(request.target(true), await playScreen(request, app));
    if (action === SET) {
      const [picked, state] = request.values[0]?.split(":") ?? args;
      const name = PREFERENCES.find((it) => it === picked);
      if (!name) return undefined;
      await app.store.write((db) =>
        changePreferences(db, request.player.id, { [name]: Number(state === "on") }),
      );
    } else if (action === LANGUAGE) {
      const language = pickedLanguage(request, app.languages);
      await app.store.write((db) => changePreferences(db, request.player.id, { language }));
      await applyChosenLanguages(request, app.store.db);
    } else if (action !== OPTIONS) return undefined;
    return showOn(request.target(true), await optionsScreen(request, app));
  },
};
