import type { APIGuildMember, APIMessage, Client } from "discord.js";
import { DiscordAPIError, REST, RESTJSONErrorCodes, Routes } from "discord.js";
import type { EditToken } from "../engine/ports.ts";
import { MINUTE, SECOND } from "../lib/clock.ts";
import type { Block } from "../ui/blocks.ts";
import { messageBody } from "./bodies.ts";

const REQUEST_TIMEOUT = 10 * SECOND;
const AUDIT_REASON = "Weekly league champion";

export type Answer<Body = unknown> =
  | { type: "accepted"; body: Body }
  | { type: "refused"; code: number | string }
  /** It had no effect, and may be sent again after this many milliseconds. */
  | { type: "throttled"; retryAfter: number }
  /** A lost reply or a fault of Discord's: it may or may not have taken effect. */
  | { type: "unknown" };

/** One member's hold on one role. */
interface MemberRole {
  scope: string;
  player: string;
  role: string;
}

/** The requests that the bot makes unasked. Each is sent exactly once, and no method throws. */
export class ServerApi {
  private readonly rest: REST;

  constructor(client: Client, token: string) {
    // Retries and waits are left to the caller, who keeps the budget and the record of what was sent.
    this.rest = new REST({
      ...client.rest.options,
      retries: 0,
      rejectOnRateLimit: () => true,
      globalRequestsPerSecond: Number.POSITIVE_INFINITY,
      timeout: REQUEST_TIMEOUT,
      hashSweepInterval: 0,
      handlerSweepInterval: MINUTE,
    }).setToken(token);
  }

  /** For a few minutes, Discord answers the same nonce with the message that it has already made. */
  post(channel: string, blocks: Block[], nonce: string): Promise<Answer<APIMessage>> {
    const body = { ...messageBody(blocks), nonce, enforce_nonce: true };
    return answerOf(this.rest.post(Routes.channelMessages(channel), { body }));
  }

  edit(channel: string, message: string, blocks: Block[]): Promise<Answer> {
    return answerOf(
      this.rest.patch(Routes.channelMessage(channel, message), { body: messageBody(blocks) }),
    );
  }

  /** Adds a public message to an interaction, even a private one. It needs no permission and no budget. */
  followUp({ applicationId, secret }: EditToken, blocks: Block[]): Promise<Answer> {
    return answerOf(
      this.rest.post(Routes.webhook(applicationId, secret), {
        body: messageBody(blocks),
        auth: false,
      }),
    );
  }

  member({ scope, player }: MemberRole): Promise<Answer<APIGuildMember>> {
    return answerOf(this.rest.get(Routes.guildMember(scope, player)));
  }

  giveRole({ scope, player, role }: MemberRole): Promise<Answer> {
    return answerOf(
      this.rest.put(Routes.guildMemberRole(scope, player, role), { reason: AUDIT_REASON }),
    );
  }

  takeRole({ scope, player, role }: MemberRole): Promise<Answer> {
    return answerOf(
      this.rest.delete(Routes.guildMemberRole(scope, player, role), { reason: AUDIT_REASON }),
    );
  }

  close(): void {
    this.rest.clearHandlerSweeper();
  }
}

async function answerOf<Body>(request: Promise<unknown>): Promise<Answer<Body>> {
  try {
    return { type: "accepted", body: (await request) as Body };
  } catch (error) {
    // A refusal of the bot's token or address is no fault of this server's, and must not stop its jobs.
    const isOfServer =
      error instanceof DiscordAPIError &&
      error.code &&
      error.code !== RESTJSONErrorCodes.CloudflareIsBlockingYourRequest;
    if (isOfServer) return { type: "refused", code: error.code };
    // Both a rate limit and a ban say how long to wait.
    const { retryAfter } = error as { retryAfter?: number };
    return retryAfter === undefined ? { type: "unknown" } : { type: "throttled", retryAfter };
  }
}
