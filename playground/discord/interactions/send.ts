import { GatewayDispatchEvents, type InteractionType } from "discord-api-types/v10";
import { NO_INTENT } from "../gateway/session.ts";
import type { Dispatched } from "../gateway/shards.ts";
import type { Hub } from "../hub.ts";
import type { Frame } from "../messages/frame.ts";
import type { Message } from "../messages/message.ts";
import type { Account } from "../world/account.ts";
import type { Channel } from "../world/channel.ts";
import { ACKNOWLEDGE_WITHIN, type Interaction } from "./interaction.ts";
import { Outcome } from "./outcome.ts";
import { integrationOwners, interactionPayload } from "./payload.ts";

const NO_BOT = "The bot is not connected.";
const NO_ANSWER = "The application did not respond.";

export interface Action {
  type: InteractionType;
  account: Account;
  channel: Channel;
  data: object;
  commandName?: string;
  source?: Message | undefined;
  /** The source as the interaction carries it; its current frame by default. */
  frame?: Frame | undefined;
  createdAt?: number | undefined;
  /** Runs as it ends, before whoever awaits the outcome. */
  onSettled?: (outcome: Outcome) => void;
}

function createInteraction(hub: Hub, action: Action): Interaction {
  const createdAt = action.createdAt ?? hub.clock.now();
  const id = hub.ids.at(createdAt);
  return {
    id,
    token: hub.interactions.tokenFor(id),
    createdAt,
    type: action.type,
    account: action.account,
    channel: action.channel,
    commandName: action.commandName,
    owners: integrationOwners(action.channel, action.account),
    source: action.source,
    acknowledged: false,
    original: undefined,
    followUps: [],
    disturbed: createdAt < hub.clock.now(),
    settle: undefined,
  };
}

/** An interaction that has reached Discord. Its three seconds run whether it is delivered or not. */
export class SentInteraction {
  readonly id: string;
  readonly token: string;
  /** What the bot receives. */
  readonly payload: object;
  readonly outcome: Promise<Outcome>;
  readonly #hub: Hub;
  readonly #interaction: Interaction;
  #dispatched: Dispatched | undefined;

  constructor(hub: Hub, action: Action) {
    const interaction = createInteraction(hub, action);
    this.#hub = hub;
    this.#interaction = interaction;
    this.id = interaction.id;
    this.token = interaction.token;
    this.payload = interactionPayload(hub, interaction, action.data, action.frame);
    hub.interactions.add(interaction);
    hub.interactions.pending.add(interaction);
    const timeLeft = interaction.createdAt + ACKNOWLEDGE_WITHIN - hub.clock.now();
    const cancel = hub.clock.after(Math.max(0, timeLeft), () => this.#expire());
    this.outcome = new Promise((resolve) => {
      interaction.settle = (result) => {
        cancel();
        interaction.settle = undefined;
        hub.interactions.pending.delete(interaction);
        const outcome = new Outcome(result, this);
        action.onSettled?.(outcome);
        resolve(outcome);
      };
    });
  }

  /** Sends it down the gateway. Call it late, out of order or twice to disturb the bot. */
  deliver(): Promise<Outcome> {
    const interaction = this.#interaction;
    const { shards, clock } = this.#hub;
    const repeated = this.#dispatched !== undefined;
    const event = { name: GatewayDispatchEvents.InteractionCreate, data: this.payload };
    this.#dispatched = shards.dispatch(event, interaction.channel.guild?.id, NO_INTENT);
    const late = clock.now() - interaction.createdAt >= ACKNOWLEDGE_WITHIN;
    if (repeated || late || this.#dispatched !== "sent") interaction.disturbed = true;
    if (this.#dispatched === "no-session") interaction.settle?.({ kind: "failed", reason: NO_BOT });
    return this.outcome;
  }

  #expire(): void {
    const { id, disturbed, commandName, settle } = this.#interaction;
    if (this.#dispatched === "sent" || this.#dispatched === "disturbed") {
      this.#hub.journal.report({
        kind: "unanswered",
        detail: `No callback for ${commandName ? `/${commandName}` : "a click or modal"}.`,
        interactionId: id,
        provoked: disturbed,
      });
    }
    settle?.({ kind: "failed", reason: this.#dispatched === "queued" ? NO_BOT : NO_ANSWER });
  }
}
