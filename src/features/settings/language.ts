import type { APISelectMenuOption } from "discord-api-types/v10";
import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import type { Row } from "../../ui/blocks.ts";
import { selects } from "../../ui/blocks.ts";
import type { Languages } from "../../ui/languages.ts";
import type { Translator } from "../../ui/translator.ts";
import { readPreferences } from "./preferences.ts";
import { readSettings } from "./server-settings.ts";

/** The value of the choice to have no language of one's own. */
const FOLLOW_DISCORD = "discord";

/** Makes a request speak the languages chosen for its player and its server. */
export async function applyChosenLanguages(request: Request, db: Db): Promise<void> {
  const { player, guildId } = request;
  const [own, server] = await Promise.all([
    readPreferences(db, player.id),
    guildId === null ? undefined : readSettings(db, guildId),
  ]);
  request.overrideLanguages({ player: own.language, server: server?.language ?? undefined });
}

export function languageSelects(
  t: Translator,
  languages: Languages,
  id: (index: number) => string,
  chosen?: string | null,
): Row[] {
  const options: APISelectMenuOption[] = [
    { label: t("language.followDiscord"), value: FOLLOW_DISCORD },
    ...languages.names.map((name) => ({ label: languages.ownName(name), value: name })),
  ];
  // The globe is there for whoever cannot read the language that the screen is in.
  return selects(id, `🌐 ${chosen ? languages.ownName(chosen) : t("language.pick")}`, options);
}

/** What was picked in `languageSelects`. It is null for the choice to follow Discord. */
export function pickedLanguage({ values }: Request, { names }: Languages): string | null {
  return names.find((name) => name === values[0]) ?? null;
}
