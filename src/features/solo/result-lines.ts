import type { Store } from "../../db/store.ts";
import type { ServerAccess } from "../../discord/server-access.ts";
import type { ServerApi } from "../../discord/server-api.ts";
import type { EditToken, MessageSender } from "../../engine/ports.ts";
import type { Session } from "../../engine/session.ts";
import type { Sessions } from "../../engine/sessions.ts";
import type { Game } from "../../games/game.ts";
import { describeScore } from "../../games/game.ts";
import type { Logger } from "../../lib/log.ts";
import type { ArtSource } from "../../ui/art.ts";
import { text } from "../../ui/blocks.ts";
import type { Languages } from "../../ui/languages.ts";
import { plain } from "../../ui/text.ts";
import { isBlocked } from "../results/blocks.ts";
import { memberName } from "../results/members.ts";
import { ownChoice } from "../settings/look.ts";
import { readPreferences } from "../settings/preferences.ts";
import { readSettings } from "../settings/server-settings.ts";
import type { SoloSession } from "./session.ts";
import { SOLO } from "./session.ts";

/** A late click can show an ending twice, but only within moments. */
const ENDINGS_REMEMBERED = 1000;

export interface ResultLinesParts {
  games: readonly Game[];
  sessions: Sessions;
  store: Store;
  art: ArtSource;
  api: ServerApi;
  sender: Pick<MessageSender, "isUsable">;
  languages: Languages;
  access: ServerAccess;
  log: Logger;
}

const isSolo = (session: Session): session is SoloSession => session.mode === SOLO;

/** Posts one public line when a game ends on a board that was private only by the server's default. */
export class ResultLines {
  readonly pending = new Set<Promise<unknown>>();
  private readonly recent = new Set<string>();

  constructor(private readonly parts: ResultLinesParts) {
    parts.sessions.events.on("endingShown", (session, token) => {
      if (!isSolo(session) || !session.board.private || !this.isNew(session.id)) return;
      const posting: Promise<unknown> = this.post(session, token)
        .catch((err) => parts.log.warn({ err }, "A result was not posted"))
        .finally(() => this.pending.delete(posting));
      this.pending.add(posting);
    });
  }

  private isNew(id: string): boolean {
    if (this.recent.has(id)) return false;
    const [oldest = ""] = this.recent.add(id);
    if (this.recent.size > ENDINGS_REMEMBERED) this.recent.delete(oldest);
    return true;
  }

  private async post(
    session: SoloSession,
    lastToken: Promise<EditToken | undefined>,
  ): Promise<void> {
    const { games, store, art, api, sender, languages, access } = this.parts;
    const {
      result,
      options,
      data,
      board,
      players: [player],
    } = session;
    const [game, scope, token] = [
      games.find(({ id }) => id === session.game),
      board.guildId,
      await lastToken,
    ];
    if (!result || !game || !scope || !token || !sender.isUsable(token) || data.practice) return;
    // A game that was given up, or won with a cheat, is nothing to tell.
    if (!result.ranked && result.outcome !== "lost") return;
    const { private_boards, language } = await readSettings(store.db, scope);
    if (!private_boards) return;
    if (ownChoice(options, await readPreferences(store.db, player.id)) !== undefined) return;
    if (await isBlocked(store.db, scope, player.id)) return;
    const t = languages.of(language ?? access.localeOf(scope) ?? session.look?.locale);
    const line = t(result.ranked ? "solo.resultLine" : "solo.lostLine", {
      name: plain((await memberName(store.db, scope, player.id)) ?? player.name),
      game: game.title,
      score: describeScore(game, result.variant, result.score),
    });
    await api.followUp(token, [text(`${art.artFor().inText(game.icon)} ${line}`)]);
  }
}
