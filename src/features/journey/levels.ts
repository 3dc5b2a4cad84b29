import {
  type APIApplicationCommandOption,
  ApplicationCommandOptionType,
} from "discord-api-types/v10";
import type { Game, Options } from "../../games/game.ts";
import type { Level } from "../../games/level.ts";
import { msg, type Text, type Translator } from "../../ui/translator.ts";
import LISTED from "./levels.json" with { type: "json" };

export const CHAPTER_LENGTH = 10;

export interface JourneyLevel extends Level {
  /** Stars, buttons and sessions name a level by this, so it never changes and is never reused. */
  id: string;
  /** Its place in the file, from 1. It is only ever shown and typed. */
  number: number;
}

export const LEVELS: readonly JourneyLevel[] = LISTED.map((level, index) => ({
  ...level,
  number: index + 1,
}));

/** These choose how a level is shown or who plays it. Any other option would choose its rules. */
const OPTIONS_BESIDE_LEVEL = ["level", "game", "style", "sound", "private", "opponent"];

export const findLevel = (id?: string): JourneyLevel | undefined =>
  LEVELS.find((level) => level.id === id);

export const findFollowing = ({ number }: JourneyLevel): JourneyLevel | undefined => LEVELS[number];

export const toChapter = ({ number }: JourneyLevel): number => Math.ceil(number / CHAPTER_LENGTH);

export const nameLevel = ({ number }: Pick<JourneyLevel, "number">): Text =>
  msg("journey.level", { number });

export const levelOption = (t: Translator): APIApplicationCommandOption => ({
  type: ApplicationCommandOptionType.Integer,
  name: "level",
  description: t("journey.option.level"),
  min_value: 1,
  max_value: LEVELS.length,
});

/** A command's options, with the number of a level replaced by its id. */
export function resolveLevel(
  options: Options,
  game: Game,
  games: readonly Game[],
): { options: Options } | { refuse: Text } {
  if (options.level === undefined) return { options };
  const number = Number(options.level);
  const level = LEVELS[number - 1];
  const owner = games.find(({ id }) => id === level?.game);
  if (!level || !owner) return { refuse: msg("journey.refusal.unknown", { last: LEVELS.length }) };
  if (owner !== game) {
    const own = LEVELS.filter((it) => it.game === game.id).map((it) => it.number);
    const values = { number, owner: owner.title, game: game.title, numbers: own.join(", ") || "–" };
    return { refuse: msg("journey.refusal.otherGame", values) };
  }
  const option = Object.keys(options).find((name) => !OPTIONS_BESIDE_LEVEL.includes(name));
  if (option) return { refuse: msg("journey.refusal.option", { number, option }) };
  return { options: { ...options, level: level.id } };
}
