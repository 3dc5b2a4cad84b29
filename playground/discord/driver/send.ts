import { GatewayDispatchEvents, InteractionType } from "discord-api-types/v10";
import { allComponents, type Frame } from "../content/frame.ts";
import { ACKNOWLEDGE_WITHIN, type Interaction } from "../interactions/interaction.ts";
import { Outcome, type SentInteraction } from "../interactions/outcome.ts";
import { integrationOwners, interactionPayload } from "../interactions/payload.ts";
import { NO_INTENT } from "../sessions/session.ts";
import type { Dispatched } from "../sessions/shards.ts";
import type { DiscordState } from "../state.ts";
import type { Account } from "../world/account.ts";
import type { Channel, Message } from "../world/model.ts";

const NO_BOT = "The bot is not connected.";
const REPLACED = "The message no longer has that control.";
const NO_ANSWER = "The application did not respond.";

export interface Action {
  type: InteractionType;
  account: Account;
  channel: Channel;
  data: object;
  commandName?: string;
  source?: Message | undefined;
  /** The frame of `source` that the interaction carries. Defaults to the current frame. */
  frame?: Frame | undefined;
  createdAt?: number | undefined;
  /** Called when the interaction ends, before the outcome's promise resolves. */
  onSettled?: (outcome: Outcome) => void;
}

function createInteraction(state: DiscordState, action: Action): Interaction {
  const createdAt = action.createdAt ?? state.clock.now();
  const id = state.ids.at(createdAt);
  return {
    id,
    token: state.interactions.tokenFor(id),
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
    disturbed: createdAt < state.clock.now(),
    settle: undefined,
  };
}

export class InteractionDelivery implements SentInteraction {
  readonly id: string;
  readonly token: string;
  readonly payload: object;
  readonly outcome: Promise<Outcome>;
  readonly #state: DiscordState;
  readonly #interaction: Interaction;
  readonly #data: { custom_id?: string };
  #dispatched: Dispatched | undefined;

  constructor(state: DiscordState, action: Action) {
    const interaction = createInteraction(state, action);
    this.#state = state;
    this.#interaction = interaction;
    this.#data = action.data;
    this.id = interaction.id;
    this.token = interaction.token;
    this.payload = interactionPayload(state, interaction, action.data, action.frame);
    state.interactions.add(interaction);
    state.interactions.pending.add(interaction);
    const timeLeft = interaction.createdAt + ACKNOWLEDGE_WITHIN - state.clock.now();
    const cancel = state.clock.after(Math.max(0, timeLeft), () => this.#expire());
    this.outcome = new Promise((resolve) => {
      interaction.settle = (result) => {
        cancel();
        interaction.settle = undefined;
        state.interactions.pending.delete(interaction);
        const outcome = new Outcome(result, this);
        action.onSettled?.(outcome);
        resolve(outcome);
      };
    });
  }

  deliver(): Promise<Outcome> {
    const interaction = this.#interaction;
    const { shards, clock, profile } = this.#state;
    if (profile === "worst" && this.#isOnReplacedControl()) {
      interaction.settle?.({ kind: "failed", reason: REPLACED });
      return this.outcome;
    }
    const repeated = this.#dispatched !== undefined;
    const event = { name: GatewayDispatchEvents.InteractionCreate, data: this.payload };
    const { guild } = interaction.channel;
    // Nothing says which shard gets a server that lacks the bot. At worst it goes as a DM does.
    const guildId = profile === "worst" && !guild?.hasBot ? undefined : guild?.id;
    this.#dispatched = shards.dispatch(event, guildId, NO_INTENT);
    const late = clock.now() - interaction.createdAt >= ACKNOWLEDGE_WITHIN;
    if (repeated || late || this.#dispatched !== "sent") interaction.disturbed = true;
    if (this.#dispatched === "no-session") interaction.settle?.({ kind: "failed", reason: NO_BOT });
    return this.outcome;
  }

  #isOnReplacedControl(): boolean {
    const { type, source } = this.#interaction;
    const controls = source ? allComponents(source.frame) : [];
    const isThere = controls.some(
      (it) => "custom_id" in it && it.custom_id === this.#data.custom_id,
    );
    return type === InteractionType.MessageComponent && !isThere;
  }

  #expire(): void {
    const { id, disturbed, commandName, settle } = this.#interaction;
    if (this.#dispatched === "sent" || this.#dispatched === "disturbed") {
      this.#state.log.report({
        kind: "unanswered",
        detail: `No callback for ${commandName ? `/${commandName}` : "a click or modal"}.`,
        interactionId: id,
        provoked: disturbed,
      });
    }
    settle?.({ kind: "failed", reason: this.#dispatched === "queued" ? NO_BOT : NO_ANSWER });
  }
}
