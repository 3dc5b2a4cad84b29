import { once } from "node:events";
import { expect, onTestFinished, vi } from "vitest";
import { WebSocket } from "ws";
import {
  type LocalDiscord,
  type LocalDiscordOptions,
  type Message,
  type Player,
  startLocalDiscord,
} from "../../../playground/discord/index.ts";
import { HandClock } from "../../support/clock.ts";

// Discord's numbers are written out, so that the tests do not share a mistake with the server.
export const V2 = 32768;
export const EPHEMERAL = 64;
export const GUILDS_AND_VOICE = 1 | 128;

export const chars = (length: number) => "x".repeat(length);
export const times = <T>(length: number, make: (index: number) => T) =>
  Array.from({ length }, (_, index) => make(index));
export const button = (id: unknown = "go", more = {}) => ({
  type: 2,
  style: 1,
  label: "Go",
  custom_id: String(id),
  ...more,
});
export const row = (...components: object[]) => ({ type: 1, components });
export const text = (content: string) => ({ type: 10, content });
export const v2 = (...components: object[]) => ({ flags: V2, components });

/** A gateway connection that sends only what the test tells it to. */
export async function dial(discord: LocalDiscord, query = "?v=10&encoding=json") {
  const socket = new WebSocket(`${discord.origin.replace("http", "ws")}/gateway${query}`);
  const received: ReturnType<typeof JSON.parse>[] = [];
  socket.on("message", (data) => received.push(JSON.parse(String(data))));
  const closed = new Promise<number>((resolve) => socket.on("close", resolve));
  await once(socket, "open");
  const send = (op: number, d: unknown = null) => socket.send(JSON.stringify({ op, d }));
  const identify = (more = {}) =>
    send(2, { token: discord.token, intents: GUILDS_AND_VOICE, ...more });
  const events = (name: string) => received.filter(({ t }) => t === name).map(({ d }) => d);
  /** Everything sent either way before this call has arrived. */
  const flush = async () => {
    const acks = () => received.filter(({ op }) => op === 11).length;
    const before = acks();
    send(1);
    await vi.waitFor(() => expect(acks()).toBeGreaterThan(before), {
      timeout: 10_000,
      interval: 2,
    });
  };
  return { socket, received, closed, send, identify, events, flush };
}

export async function startBareDiscord(options: LocalDiscordOptions = {}) {
  const clock = new HandClock();
  const discord = await startLocalDiscord({ clock, ...options });
  onTestFinished(() => discord.close());
  const guild = discord.addGuild("Home");

  async function call(method: string, path: string, body?: unknown, token = discord.token) {
    const isForm = body instanceof FormData;
    const response = await fetch(`${discord.apiUrl}/v10${path}`, {
      method,
      headers: {
        authorization: `Bot ${token}`,
        ...(!isForm && { "content-type": "application/json" }),
      },
      body: isForm || typeof body === "string" ? body : JSON.stringify(body),
    });
    const { status, headers } = response;
    const json = JSON.parse((await response.text()) || "{}");
    return { status, code: json.code, json, headers: Object.fromEntries(headers) };
  }
  const commands = `/applications/${discord.bot.id}/commands`;
  const messages = `/channels/${guild.general.id}/messages`;
  return { discord, clock, guild, ann: guild.addPlayer("Ann"), call, commands, messages };
}

/** A local Discord with a bot that has one command, and does nothing that the test does not. */
export async function startBareBot() {
  const bare = await startBareDiscord();
  const { discord, call } = bare;
  await call("PUT", bare.commands, [{ name: "play", description: "Play" }]);
  const gateway = await dial(discord);
  gateway.identify();
  await gateway.flush();

  /** Returns what the bot can do about the interaction that `act` causes. */
  async function receive(act: () => ReturnType<Player["click"]>) {
    const outcome = act();
    await gateway.flush();
    const payload = gateway.events("INTERACTION_CREATE").at(-1);
    const webhook = `/webhooks/${discord.bot.id}/${payload.token}`;
    const callback = `/interactions/${payload.id}/${payload.token}/callback`;
    return {
      outcome,
      payload,
      webhook,
      answer: (type: number, data?: object, query = "") =>
        call("POST", callback + query, { type, data }),
      edit: (body: object = { content: "Edited" }) =>
        call("PATCH", `${webhook}/messages/@original`, body),
      followUp: (body: object = { content: "More" }) => call("POST", webhook, body),
    };
  }
  const command = (player = bare.ann) => receive(() => player.command("play"));
  const click = (board: Message, player = bare.ann) => receive(() => player.click(board, "Go"));

  async function reply(data: object = { components: [row(button())] }, player = bare.ann) {
    const interaction = await command(player);
    await interaction.answer(4, data);
    return { ...interaction, board: (await interaction.outcome).message };
  }
  return { ...bare, gateway, receive, command, click, reply };
}

export const refused = (status: number, code: number) => ({ status, code });
export const INVALID_BODY = refused(400, 50035);
