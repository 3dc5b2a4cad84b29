import type { Channel, Player } from "../../../playground/discord/index.ts";
import { addVisit, recordDaily } from "../../../src/features/daily/queries.ts";
import { putMember } from "../../../src/features/results/members.ts";
import { winDaily } from "../../games/pairs/sitting.ts";
import { result } from "../../support/store.ts";
import { typeIn } from "../plays.ts";
import type { World, WorldOptions } from "../world.ts";
import { startWorld } from "../world.ts";

/** A server with a manager, a channel for posts and a role that the bot may move. */
export async function startServer(at?: string, options: WorldOptions = {}) {
  const world = await startWorld({ at, ...options });
  const { guild, ann, ben, discord } = world;
  const meg = world.addPlayer("Meg", { manageServer: true });
  const news = guild.addTextChannel("news");
  const role = guild.roleList.add("Champion");
  guild.roleList.allow(guild.roles.manager, "ManageRoles");
  guild.grantBot("ManageRoles");
  await heard(world);

  /** Uses one control of a new panel, lets the bot do what follows from it, and returns the panel. */
  const set = async (choice: string | string[], menu?: string, manager = meg) => {
    const message = await openPage(manager, pageWith(menu ?? String(choice)));
    await (typeof choice === "string" && message.button(choice)
      ? manager.click(message, choice)
      : manager.select(message, choice, menu));
    await world.pass(1000);
    return message;
  };
  /** The pages that report faults. */
  const panel = async () =>
    `${(await openPage(meg, "posts")).text}\n${(await openPage(meg, "role")).text}`;
  const holders = () =>
    guild.roleList
      .holders(role)
      .map(({ globalName }) => globalName)
      .sort();
  /** The requests that count towards Discord's global limit. */
  const requests = () => discord.requests.filter(({ route }) => /^\/(channels|guilds)/.test(route));
  /** Stops the bot until then, which is far quicker than living through every minute. */
  const skipTo = async (time: string) => {
    // With no record of its last run, the bot does not take the gap for an outage.
    await world.db.deleteFrom("uptime").execute();
    await world.restart(Date.parse(time) - world.clock.now());
    await world.pass(5000);
  };
  const passTo = (time: string) => world.pass(Date.parse(time) - world.clock.now());
  /** Wins the daily Concentration in five tries more than `misses`. Each miss costs a star, down to one. */
  const win = (player: Player, misses = 0) => winDaily(world, player, misses);
  return {
    world,
    discord,
    guild,
    ann,
    ben,
    meg,
    news,
    role,
    set,
    panel,
    holders,
    requests,
    skipTo,
    passTo,
    win,
  };
}

/** Records a day's dailies, one for each number of stars, as if they were played in the server at noon. */
export function earn({ world, guild }, player: string, day: string, ...stars: number[]) {
  const [scope, at] = [guild.id, Date.parse(`${day}T12:00Z`)];
  return world.services.store.transact(async (db) => {
    await putMember(db, { scope, player, name: player });
    await addVisit(db, day, scope, player);
    for (const [index, earned] of stars.entries()) {
      const game = world.services.games[index].id;
      const daily = { scope, game, slot: "daily", day, at, stars: earned } as const;
      await recordDaily(db, result(player, 5, { id: `${player}.${day}.${game}`, ...daily }));
    }
  });
}

/** Gateway events arrive in order, so once a command is answered the bot has had every earlier one. */
export const heard = (world: World) => world.ann.command("help");

function pageWith(control: string) {
  if (/^(@|Role)/.test(control)) return "role";
  return /^(#|Channel|Post at|Try again)/.test(control) ? "posts" : "more";
}

/** Goes from the summary to one page of /setup, skipping the guide if it comes up. */
export async function openPage(manager: Player, page: string) {
  const { message } = await manager.command("setup");
  while (message.buttons.at(-1).customId.endsWith(":guide"))
    await manager.click(message, message.buttons.at(-1).customId);
  await manager.click(message, `setup:show:${page}`);
  return message;
}

export async function setZone(manager: Player, typed: string) {
  return (await typeIn(manager, await openPage(manager, "zone"), "setup:find", typed)).message;
}

/** What the bot has posted unasked. */
export const postsIn = (channel: Channel) => channel.messages.filter(({ origin }) => !origin);

export const isPost = ({ method, route }: { method: string; route: string }) =>
  method === "POST" && route === "/channels/:channel/messages";

export const league = async (player: Player, which = "week") =>
  (await player.command("leaderboard", { league: which })).message.text;
