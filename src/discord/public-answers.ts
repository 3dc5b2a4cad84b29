import { type APIMessage, Routes } from "discord-api-types/v10";
import type { EditToken } from "../engine/ports.ts";
import type { MessageAddress } from "../engine/session.ts";
import type { Content } from "../ui/reply.ts";
import type { Sender } from "./sender.ts";

/** Edits a public answer later on: by its token while that lasts, and then through the channel. */
export class PublicAnswers {
  /** In the order in which they were made, which is the order in which they expire. */
  private readonly tokens = new Map<string, EditToken>();

  constructor(private readonly sender: Sender) {}

  /** Call it once the answer is accepted. It returns the message's id, if Discord gives that. */
  async remember(token: EditToken): Promise<string | undefined> {
    for (const [id, earlier] of this.tokens) {
      if (this.sender.isUsable(earlier)) break;
      this.tokens.delete(id);
    }
    const route = Routes.webhookMessage(token.applicationId, token.secret);
    const message = (await this.sender.rest.get(route, { auth: false }).catch(() => {})) as
      | APIMessage
      | undefined;
    if (message) this.tokens.set(message.id, token);
    return message?.id;
  }

  /** Whether Discord took the edit. It does not wait out a rate limit. */
  async edit(address: MessageAddress, { blocks, files }: Content): Promise<boolean> {
    const token = this.tokens.get(address.messageId ?? "");
    return (await this.sender.tryEdit(address, token, blocks, files)) === "accepted";
  }
}
