import { type APITextDisplayComponent, ComponentType } from "discord-api-types/v10";
import type { Db } from "../../db/schema.ts";
import type { Request } from "../../discord/request.ts";
import { describeScore, type Game, type Player } from "../../games/game.ts";
import type { Art } from "../../ui/art.ts";
import { type Block, card, GOLD, select, text } from "../../ui/blocks.ts";
import { customId } from "../../ui/custom-id.ts";
import { ICONS } from "../../ui/icons.ts";
import { type Content, privateMessage, publicMessage, type Reply, tell } from "../../ui/reply.ts";
import { plain } from "../../ui/text.ts";
import type { Translator } from "../../ui/translator.ts";
import type { App } from "../app.ts";
import { addPicture } from "../boards/replies.ts";
import { gameName, streakLine } from "../daily/views.ts";
import { medalsLine } from "../league/pages.ts";
import { relayLines } from "../relay/records.ts";
import { isBlocked } from "../results/blocks.ts";
import type { Whose } from "../results/history.ts";
import { iconOption } from "../results/leaderboards.ts";
import { memberName } from "../results/members.ts";
import { readRecentPlay } from "../review/lists.ts";
import { chooseArt } from "../settings/preferences.ts";
import { altText, buildChart, caption } from "./stats-chart.ts";
import { type Best, type GameSummary, readSummary, type Summary } from "./stats-summary.ts";

export const STATS = "stats";

const CHART_FILE = "results.png";

/** A player's record, as the asker may see it. */
interface PlayerRecord {
  player: Player;
  whose: Whose;
  summary: Summary;
  /** A manager has blocked the player, so nobody else may see it. */
  isHidden: boolean;
}

/** The first screen: a few lines in all, with a list that leads to each game's page. */
export async function showStats(request: Request, app: App): Promise<Reply> {
  const named = request.userOption("player");
  if (named?.bot) return tell(request.t("stats.bot"));
  const record = await readRecord(request, app, named ?? request.player);
  if (typeof record === "string") return tell(record);
  const art = await chooseArt(request, app);
  return record.isHidden
    ? privateMessage(await viewOverview(request.t, art, app.store.db, record))
    : publicMessage(await viewOverview(request.sharedT, art, app.store.db, record));
}

/** One game's page, for whoever picked it. The skill and the chart take longer, so they follow. */
export async function showGameStats(
  request: Request,
  app: App,
  id: string,
): Promise<Reply | undefined> {
  const { t, scope, values } = request;
  const player =
    id === request.player.id
      ? request.player
      : { id, name: (await memberName(app.store.db, scope, id)) ?? t("review.someone") };
  const record = await readRecord(request, app, player);
  if (typeof record === "string") return tell(record);
  const art = await chooseArt(request, app);
  const { whose, summary } = record;
  const shown = summary.games.find(({ game }) => game.id === values[0]);
  if (!shown) return privateMessage(await viewOverview(t, art, app.store.db, record));

  const { game, bests } = shown;
  const view = (trend: string[] = []): Block =>
    card(
      GOLD,
      heading(t, art, record),
      text(gameLine(t, art, shown), ...bests.map((it) => describeBest(t, game, it))),
      ...(trend.length > 0 ? [text(...trend)] : []),
    );
  const followUp = async (): Promise<Content> => {
    const { trend, recent } = await readRecentPlay(t, app, game, whose);
    const chart = await addPicture(request, app, [], () => drawResults(t, app, game, whose));
    return { blocks: [view(trend), ...(chart?.blocks ?? []), ...recent], files: chart?.files };
  };
  return { ...privateMessage([view()]), followUp };
}

/** In place of a record that cannot be shown, it returns a line that says why. */
async function readRecord(
  request: Request,
  app: App,
  player: Player,
): Promise<PlayerRecord | string> {
  const { t, guildId } = request;
  const isOwn = player.id === request.player.id;
  const name = plain(player.name);
  if (!isOwn && guildId === null) return t("stats.onlyInServers");
  const isHidden = guildId !== null && (await isBlocked(app.store.db, guildId, player.id));
  if (isHidden && !isOwn) return t("stats.hidden", { name });

  const whose = guildId === null ? { player: player.id } : { player: player.id, scope: guildId };
  const summary = await readSummary(app, whose);
  if (summary.games.length > 0) return { player, whose, summary, isHidden };
  const commands = t.anyOf(["/play", "/daily"]);
  return isOwn
    ? t("stats.empty", { where: guildId === null ? "anywhere" : "server", commands })
    : t("stats.otherEmpty", { name, commands });
}

async function viewOverview(
  t: Translator,
  art: Art,
  db: Db,
  record: PlayerRecord,
): Promise<Block[]> {
  const { games, streak, medals, journeyStars, duels, parties } = record.summary;
  const gameLines = games.flatMap((it) => {
    const best = pickHeadline(it.bests);
    return [gameLine(t, art, it), best && `-# ${describeBest(t, it.game, best, !best.daily)}`];
  });
  const totals = [
    streakLine(t, art, streak),
    journeyStars > 0 &&
      `${art.inText(ICONS.starFull)} **${t("journey.title")}** · ${t("league.stars", { count: journeyStars })}`,
    medalsLine(t, art, medals),
    duels.won + duels.lost + duels.drawn > 0 && t("stats.duels", duels),
    parties.played > 0 && t("stats.parties", parties),
    ...(await relayLines(t, db, record.whose)),
  ].flatMap((line) => (line ? [`-# ${line}`] : []));
  return [
    card(
      GOLD,
      heading(t, art, record),
      text(...gameLines),
      ...(totals.length > 0 ? [text(...totals)] : []),
    ),
    select(
      customId(STATS, record.player.id),
      t("stats.pickGame"),
      games.map(({ game }) => iconOption(art, game.icon, t(game.title), game.id)),
    ),
  ];
}

const heading = (
  t: Translator,
  art: Art,
  { player, whose }: PlayerRecord,
): APITextDisplayComponent =>
  text(
    `### ${art.inText(ICONS.table)} ${plain(player.name)}`,
    `-# ${t("scope" in whose ? "stats.inServer" : "stats.everywhere")}`,
  );

const gameLine = (t: Translator, art: Art, { game, played }: GameSummary): string =>
  `${gameName(t, art, game)} · ${t("stats.games", { count: played })}`;

/** The best with the highest rank. */
const pickHeadline = (bests: readonly Best[]): Best | undefined =>
  bests.toSorted(
    (one, other) => (one.rank ?? Number.MAX_VALUE) - (other.rank ?? Number.MAX_VALUE),
  )[0];

function describeBest(
  t: Translator,
  game: Game,
  { variant, daily, score, rank }: Best,
  isShort = false,
): string {
  const withMode = isShort ? "stats.shortBest" : "stats.variantBest";
  const best = t(game.ranking.variants.length > 1 ? withMode : "stats.best", {
    kind: daily ? "daily" : "solo",
    variant: variant.label,
    score: describeScore(game, variant.id, score),
  });
  return rank ? `${best} · ${t("stats.rank", { rank })}` : best;
}

/** The chart stands outside the card, whose padding would shrink it on a phone. */
async function drawResults(
  t: Translator,
  app: App,
  game: Game,
  whose: Whose,
): Promise<Content | undefined> {
  const panels = await buildChart(t, app, game, whose);
  if (panels.length === 0) return undefined;
  const data = await app.worker.run("drawChart", panels);
  const item = { media: { url: `attachment://${CHART_FILE}` }, description: altText(t, panels) };
  return {
    blocks: [{ type: ComponentType.MediaGallery, items: [item] }, caption(panels)],
    files: [{ name: CHART_FILE, data }],
  };
}
