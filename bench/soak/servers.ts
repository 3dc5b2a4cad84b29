import { setTimeout as delay } from "node:timers/promises";
import type { Guild, LocalDiscord, Message, Player } from "../../playground/discord/index.ts";
import type { Role } from "../../playground/discord/world/model.ts";
import { SECOND } from "../../src/lib/clock.ts";
import type { Finish } from "./record/league.ts";
import { findChampions } from "./record/league.ts";
import type { Report } from "./report.ts";

const CHANNEL = "news";
const BETWEEN_EDITS = 10 * SECOND;
const TRIES = 20;
const RETRY_MS = 250;
const WEEKLY = "Champion of the week";

interface Server {
  guild: Guild;
  manager: Player;
  role: Role;
}

/** Sets every server up as its manager would, and checks the posts and the role that follow. */
export class Servers {
  /** While the bot's clock skips and Discord's does not, the time between edits means nothing. */
  checksPace = true;
  readonly #servers: Server[];
  readonly #posted = new Set<string>();
  readonly #changedAt = new WeakMap<Message, number>();

  constructor(
    discord: LocalDiscord,
    private readonly report: Report,
  ) {
    this.#servers = discord.guilds.map((guild) => {
      guild.addTextChannel(CHANNEL);
      for (const role of [guild.roles.bot, guild.roles.manager])
        guild.roleList.allow(role, "ManageRoles");
      const manager = guild.addPlayer("Manager", { manageServer: true });
      return { guild, manager, role: guild.roleList.add("Champion") };
    });
    discord.events.on("message", (message, change) => {
      if (!message.origin && change !== "deleted") this.#check(message, change);
    });
  }

  /** Doing it again starts the posts that a deleted channel or a refusal has stopped. */
  async setUp(): Promise<void> {
    const settingUp = this.#servers.map(async (server) => {
      await this.#pick(server, "posts", `#${CHANNEL}`);
      await this.#pick(server, "role", "@Champion");
    });
    await Promise.all(settingUp);
  }

  /** What the servers still lack, once a week with these finishes has ended. `today` is as posts write it. */
  missing(finishes: readonly Finish[], today: string): string[] {
    return this.#servers.flatMap(({ guild, role }) => {
      const { players, stars } = findChampions(finishes.filter(({ scope }) => scope === guild.id));
      const posts = guild.channels.flatMap(({ messages }) =>
        messages.filter(({ origin }) => !origin),
      );
      const has = (words: RegExp): boolean => posts.some(({ text }) => words.test(text));
      const holders = guild.roleList
        .holders(role)
        .map(({ id }) => id)
        .sort();
      return [
        !has(new RegExp(today)) && `${guild.name} has no post for ${today}`,
        stars > 0 &&
          !has(new RegExp(`${WEEKLY}.*\\n.*\\n## .*\\n${stars} star`, "u")) &&
          `${guild.name} has no champion with ${stars} stars`,
        stars > 0 &&
          holders.join() !== players.join() &&
          `${guild.name} gave its role to [${holders}], not [${players}]`,
      ].filter((line) => line !== false);
    });
  }

  async #pick({ guild, manager }: Server, page: string, choice: string): Promise<void> {
    for (let tries = 0; tries < TRIES; tries++) {
      const [channel = guild.general] = guild.channels;
      const opened = await manager.in(channel).command("setup");
      if (opened.kind === "replied") {
        // The guide and the summary reach a page in different ways, and its id serves for both.
        await manager.forceClick(opened.message, `setup:show:${page}`);
        if ((await manager.select(opened.message, choice)).kind === "updated") return;
      }
      await delay(RETRY_MS);
    }
    this.report.fail("stuck", `The manager of ${guild.name} could not pick ${choice}`);
  }

  #check(message: Message, change: "created" | "edited"): void {
    const { channel, frame, text, pings } = message;
    const [heading = ""] = text.includes(WEEKLY)
      ? (text.match(/Week of .*/) ?? [])
      : text.split("\n");
    const post = `"${heading}" in ${channel.guild?.name}, channel ${channel.id}`;
    const gap = frame.at - (this.#changedAt.get(message) ?? 0);
    this.#changedAt.set(message, frame.at);
    this.report.count(
      `posts: ${change === "edited" ? "edits" : text.includes(WEEKLY) ? "weekly" : "daily"}`,
    );
    if (change === "created" && this.#posted.has(post))
      this.report.fail("post", `${post} was made twice`);
    if (this.checksPace && gap < BETWEEN_EDITS)
      this.report.fail("post", `${post} changed again after ${gap} ms`);
    if (pings.length > 0) this.report.fail("post", `${post} pinged ${pings}`);
    this.#posted.add(post);
  }
}
