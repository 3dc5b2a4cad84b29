import { ApplicationCommandOptionType } from "discord-api-types/v10";
import type { Outcome as Answer, Modal, OptionValue, Player } from "../discord/index.ts";
import type { Action } from "./actions.ts";
import { listRunnables } from "./page/commands/catalogue.ts";
import type { Outcome, View } from "./protocol.ts";
import type { SampleServer } from "./sample-server.ts";
import { buildView } from "./view.ts";

type Of<Kind extends Action["kind"]> = Extract<Action, { kind: Kind }>;

const DONE: Outcome = { failed: false };
const GONE: Outcome = { failed: true, reason: "That message is gone." };

/**
 * Performs one browser tab's actions in the local Discord, as the player that the tab has chosen.
 */
export class TabSession {
  readonly #server: SampleServer;
  #player: Player;
  #modal: Modal | undefined;

  constructor(server: SampleServer) {
    this.#server = server;
    this.#player = server.players[0];
  }

  get view(): Omit<View, "isStarting"> {
    return buildView(this.#server, this.#player);
  }

  isListeningTo(channelId: string): boolean {
    return this.#player.voiceChannel?.id === channelId;
  }

  async perform(action: Action): Promise<Outcome> {
    const player = this.#player;
    switch (action.kind) {
      case "command":
        return this.#report(await player.command(action.path, this.#optionsOf(action)));
      case "click":
      case "select":
        return this.#use(action);
      case "submit":
        if (!this.#modal) return { failed: true, reason: "That form is no longer open." };
        return this.#report(await player.submit(this.#modal, action.fields));
      case "switch":
        this.#switch(action);
        return DONE;
      case "dismiss":
        player.messages.find((it) => it.id === action.messageId && it.private)?.delete();
        return DONE;
      case "addGuest": {
        const party = player.channel.message(action.messageId);
        return party ? this.#server.guests.addTo(party) : GONE;
      }
      case "voice":
        if (action.joined) player.joinVoice(this.#server.lounge);
        else player.leaveVoice();
        return DONE;
      case "nextDay":
        await this.#server.time.nextDay(this.#server.guild.id);
        return DONE;
      case "language":
        player.setLocale(action.locale);
        return DONE;
      case "latency":
        this.#server.discord.setLatency(action.milliseconds / 2);
        return DONE;
    }
  }

  #switch({ playerId = this.#player.id, place = this.view.viewpoint.place }: Of<"switch">): void {
    const { players, daily } = this.#server;
    const player = players.find(({ id }) => id === playerId) ?? players[0];
    this.#player =
      place === "direct" ? player.inBotDm() : place === "daily" ? player.in(daily) : player;
  }

  async #use(action: Of<"click" | "select">): Promise<Outcome> {
    const player = this.#player;
    const message = player.channel.message(action.messageId);
    if (!message) return GONE;
    return this.#report(
      action.kind === "click"
        ? await player.click(message, action.customId)
        : await player.select(message, action.values, action.customId),
    );
  }

  /** The page names a user by id and a file in base64; the driver takes accounts and bytes. */
  #optionsOf({ path, values, uploads }: Of<"command">): Record<string, OptionValue> {
    const runnable = listRunnables(this.#player.commands).find((it) => it.path === path);
    const options: Record<string, OptionValue> = { ...values };
    for (const { name, type } of runnable?.options ?? []) {
      const member = this.#server.guild.members.get(String(values[name]));
      const file = uploads[name];
      if (member && type === ApplicationCommandOptionType.User) options[name] = member.account;
      if (file) options[name] = { name: file.name, data: Buffer.from(file.base64, "base64") };
    }
    return options;
  }

  #report(answer: Answer): Outcome {
    if (answer.kind === "modal") {
      const { title, components } = answer.modal;
      this.#modal = answer.modal;
      return { failed: false, modal: { title, components } };
    }
    if (answer.answered || answer.kind === "dropped") return DONE;
    return { failed: true, reason: answer.reason };
  }
}
