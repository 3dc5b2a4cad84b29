import { setTimeout as delay } from "node:timers/promises";
import {
  type APIGuildMember,
  type APIMessage,
  type Client,
  type REST,
  RESTJSONErrorCodes,
  Routes,
} from "discord.js";
import type { EditToken } from "../engine/ports.ts";
import { SECOND } from "../lib/clock.ts";
import type { Block } from "../ui/blocks.ts";
import type { Content } from "../ui/reply.ts";
import { messageBody } from "./bodies.ts";
import type { Http } from "./http.ts";
import { hasCode, type RestResult, tryRequest } from "./result.ts";

const REQUEST_TIMEOUT = 10 * SECOND;
const AUDIT_REASON = "Weekly league champion";

/** One member's hold on one role. */
interface MemberRole {
  scope: string;
  player: string;
  role: string;
}

/** The requests that the bot makes unasked. Each is sent exactly once, and no method throws. */
export class ServerApi {
  private readonly rest: REST;

  constructor(http: Http) {
    // Retries are left to the caller, who keeps the budget and the record of what was sent.
    this.rest = http.createRest({
      retries: 0,
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      timeout: REQUEST_TIMEOUT,
    });
  }

  /** For a few minutes, Discord answers the same nonce with the message that it has already made. */
  post(
    channel: string,
    { blocks, files }: Content,
    nonce: string,
  ): Promise<RestResult<APIMessage>> {
    const body = { ...messageBody(blocks, { files }), nonce, enforce_nonce: true };
    return tryRequest(this.rest, "POST", Routes.channelMessages(channel), { body, files });
  }

  edit(channel: string, message: string, { blocks, files }: Content): Promise<RestResult> {
    return tryRequest(this.rest, "PATCH", Routes.channelMessage(channel, message), {
      body: messageBody(blocks, { files }),
      files,
    });
  }

  /** Adds a public message to an interaction, even a private one. It needs no permission and no budget. */
  followUp({ applicationId, secret }: EditToken, blocks: Block[]): Promise<RestResult> {
    return tryRequest(this.rest, "POST", Routes.webhook(applicationId, secret), {
      body: messageBody(blocks),
      auth: false,
    });
  }

  member({ scope, player }: MemberRole): Promise<RestResult<APIGuildMember>> {
    return tryRequest(this.rest, "GET", Routes.guildMember(scope, player));
  }

  giveRole({ scope, player, role }: MemberRole): Promise<RestResult> {
    return tryRequest(this.rest, "PUT", Routes.guildMemberRole(scope, player, role), {
      reason: AUDIT_REASON,
    });
  }

  takeRole({ scope, player, role }: MemberRole): Promise<RestResult> {
    return tryRequest(this.rest, "DELETE", Routes.guildMemberRole(scope, player, role), {
      reason: AUDIT_REASON,
    });
  }
}

/** It leaves time to answer the interaction that asked. */
const LOOKUP_TIMEOUT_MS = 1000;

/** Asks Discord about a server's members, which the bot does not keep. */
export class Members {
  constructor(private readonly client: Client) {}

  /** False unless Discord says so. It cannot be asked about a server that lacks the bot. */
  async hasLeft(guildId: string | null, userId: string): Promise<boolean> {
    if (guildId === null || !this.client.guilds.cache.has(guildId)) return false;
    const lookup = tryRequest(this.client.rest, "GET", Routes.guildMember(guildId, userId)).then(
      (result) => hasCode(result, RESTJSONErrorCodes.UnknownMember),
    );
    return Promise.race([lookup, delay(LOOKUP_TIMEOUT_MS, false, { ref: false })]);
  }
}
