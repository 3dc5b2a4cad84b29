import * as z from "zod";
import type { BoardContext } from "../../engine/mode.ts";
import type { Session } from "../../engine/session.ts";
import type { Game, Options } from "../../games/game.ts";
import { drawStars, MAX_STARS } from "../../games/level.ts";
import { isUntouched, type Result } from "../../games/rules.ts";
import { chunks, sum } from "../../lib/collections.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, type Button, button, card, GOLD, row, select, text } from "../../ui/blocks.ts";
import { customId, linkId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import type { Translator } from "../../ui/translator.ts";
import { PLAY_SCREEN_ID } from "../boards/links.ts";
import { JOURNEY, LEADERBOARD, OPEN_TABLE } from "../results/leaderboards.ts";
import { reviewButtons } from "../review/links.ts";
import {
  CHAPTER_LENGTH,
  findFollowing,
  findLevel,
  type JourneyLevel,
  LEVELS,
  nameLevel,
  toChapter,
} from "./levels.ts";
import { canSkip, countStars, isOpen, type Progress } from "./progress.ts";

/** "again" is "play" without the title screen. */
export type JourneyButton = "map" | "play" | "again" | "skip";

/** Whose buttons these are, and the style and sound that they carry from level to level. */
export interface LinkContext {
  owner: string;
  options: Options;
}

const LOCK = "🔒";
/** With the ten levels of a chapter, these fill a select. */
const MAX_OTHER_CHAPTERS = 15;
const STRIP = "strip";

export function journeyId(
  name: JourneyButton,
  { owner, options }: LinkContext,
  level = "",
): string {
  return linkId(JOURNEY, { button: name, owner, sessionId: "", options: { ...options, level } });
}

export interface MapScreen extends LinkContext {
  t: Translator;
  art: Art;
  games: readonly Game[];
  progress: Progress;
  /** The level that the blue button plays. Its chapter is the one on show. */
  picked: JourneyLevel;
  /** The player has an unfinished game of that level. */
  isUnderWay: boolean;
  isInServer: boolean;
}

export function mapView(screen: MapScreen): Block[] {
  const { t, art, progress, picked, isUnderWay, isInServer } = screen;
  const chapter = toChapter(picked);
  const levels = LEVELS.filter((level) => toChapter(level) === chapter);
  const total = countStars(progress);
  const table = button(customId(LEADERBOARD, OPEN_TABLE, "", JOURNEY, "all"), {
    label: t("leaderboard.open"),
  });
  const play = button(journeyId("play", screen, picked.id), {
    ...art.onButton(ICONS.play),
    label: t(isUnderWay ? "common.continue" : nameLevel(picked)),
    colour: "blue",
  });
  // A phone has room for only one of them.
  const extra = styleButton(screen) ?? (isInServer && table);
  return [
    card(
      GOLD,
      text(
        `### ${t("journey.title")} · ${t("journey.chapter", { chapter })}`,
        `-# ${total > 0 ? t("journey.total", { count: total }) : t("journey.rule")}`,
        ...levels.flatMap((level) => writeLevel(screen, level)),
      ),
    ),
    row(play, ...(canSkip(progress, picked) ? [skipButton(t, screen, picked)] : [])),
    ...levelSelect(screen, levels),
    row(button(PLAY_SCREEN_ID, { label: t("common.back") }), ...(extra ? [extra] : [])),
  ];
}

const findGame = (games: readonly Game[], level: JourneyLevel): Game | undefined =>
  games.find(({ id }) => id === level.game);

function writeLevel({ t, art, games, progress, picked }: MapScreen, level: JourneyLevel): string[] {
  const game = findGame(games, level);
  if (!game) return [];
  const name = `${level.number} · ${t(game.title)}`;
  if (!isOpen(progress, level)) return [`-# ${LOCK} ${name}`];
  const stars = drawStars(art, progress.get(level.id) ?? 0);
  if (level !== picked) return [`${stars} ${name}`];
  return [`${stars} **${name}** ${art.inText(game.icon)}`, `-# ↳ ${writeRule(t, game, level)}`];
}

const writeRule = (t: Translator, game: Game, level: JourneyLevel): string =>
  t(game.levels?.describeRule(level) ?? game.summary);

/** Plays the level in its game's other style, if it has one. */
function styleButton(screen: MapScreen): Button | undefined {
  const { t, games, picked, owner, options, isUnderWay } = screen;
  const variants = findGame(games, picked)?.ranking.variants ?? [];
  if (isUnderWay || !variants.some(({ id }) => id === STRIP)) return undefined;
  const style = options.style === STRIP ? "lights" : STRIP;
  return button(journeyId("play", { owner, options: { ...options, style } }, picked.id), {
    label: t("journey.button.style", { style }),
  });
}

const skipButton = (t: Translator, links: LinkContext, level: JourneyLevel): Button =>
  button(journeyId("skip", links, level.id), {
    label: t("journey.button.skip"),
    guarded: true,
  });

/** The open levels of this chapter, and then the other open chapters. */
function levelSelect(screen: MapScreen, shown: readonly JourneyLevel[]): Block[] {
  const { t, games, progress, picked } = screen;
  const open = LEVELS.filter((level) => isOpen(progress, level));
  if (open.length === 1) return [];
  const levels = open
    .filter((level) => shown.includes(level))
    .flatMap((level) => {
      const game = findGame(games, level);
      if (!game) return [];
      const label = `${t(nameLevel(level))} · ${t(game.title)}`;
      return { value: level.id, label, description: writeRule(t, game, level) };
    });
  const chapters = chunks(open, CHAPTER_LENGTH)
    .map((some, index) => ({ some, chapter: index + 1 }))
    .filter(({ chapter }) => chapter !== toChapter(picked))
    .slice(-MAX_OTHER_CHAPTERS)
    .map(({ chapter, some }) => {
      const stars = some.map(({ id }) => progress.get(id) ?? 0);
      const toImprove = some.find(({ id }) => progress.get(id) !== MAX_STARS) ?? some[0];
      return {
        value: toImprove?.id ?? "",
        label: t("journey.chapter", { chapter }),
        description: t("league.stars", { count: sum(stars) }),
      };
    });
  return [select(journeyId("map", screen), t("journey.pick"), [...levels, ...chapters])];
}

export function levelCaption(t: Translator, level?: JourneyLevel): string {
  return `-# ${t("journey.title")}${level ? ` · ${t(nameLevel(level))}` : ""}`;
}

/** Where a finished level leaves its player. A level that they have not reached has none. */
export const STANDING = z.object({
  /** The stars that they had in this level before this game. */
  before: z.number(),
  total: z.number(),
  /** The next level is still locked. */
  isHeldUp: z.boolean(),
});
export type Standing = z.infer<typeof STANDING>;

export function levelFooter(
  session: Session,
  game: Game,
  result: Result,
  standing: Standing | undefined,
  context: BoardContext,
): Block[] {
  const { t } = context;
  const links = { owner: session.players[0].id, options: session.options };
  const level = findLevel(session.options.level);
  const following = level && standing && !standing.isHeldUp ? findFollowing(level) : undefined;
  const { stars = 0 } = result;
  const isDone = stars > 0 && standing !== undefined;
  const others = row(
    ...(isUntouched(result) ? [] : reviewButtons(t, game, session)),
    button(journeyId("map", links), {
      label: t("journey.title"),
      colour: !level || (isDone && !following) ? "blue" : "grey",
    }),
  );
  if (!level) return [others];

  const again = button(journeyId("again", links, level.id), {
    label: t("common.tryAgain"),
    colour: isDone ? "grey" : "blue",
  });
  const next = (following ? [following] : []).map(({ id }) =>
    button(journeyId("play", links, id), {
      label: t("journey.button.next"),
      colour: isDone ? "blue" : "grey",
    }),
  );
  const skip = standing?.isHeldUp ? [skipButton(t, links, level)] : [];
  return [
    text(...writeStanding(level, stars, standing, context)),
    isDone ? row(...next, again) : row(again, ...next, ...skip),
    others,
  ];
}

function writeStanding(
  level: JourneyLevel,
  stars: number,
  standing: Standing | undefined,
  { t, art }: BoardContext,
): (string | false)[] {
  if (!standing) return [`-# ${t("journey.notReached", { number: level.number })}`];
  const { before, total } = standing;
  const [chapter, following] = [toChapter(level), findFollowing(level)];
  const endsChapter = stars > 0 && before === 0 && (!following || toChapter(following) > chapter);
  const cheer = following ? t("journey.chapterDone", { chapter }) : t("journey.done");
  return [
    endsChapter && `${art.inText(ICONS.trophy)} **${cheer}**`,
    before > stars && t("journey.best", { stars: drawStars(art, before) }),
    `-# ${t(nameLevel(level))} · ${t("journey.total", { count: total })}`,
  ];
}
