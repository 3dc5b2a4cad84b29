import { LRUCache } from "lru-cache";
import type { Delivery, EditToken, Throttled } from "../engine/ports.ts";
import type { MessageAddress } from "../engine/session.ts";
import type { Content } from "../ui/reply.ts";
import type { Sender } from "./sender.ts";

/** A message whose token is forgotten is edited through its channel, as when the token expires. */
const MAX_TOKENS = 2000;

/** Edits a public answer later on: by its token while that lasts, and then through the channel. */
export class PublicAnswers {
  private readonly tokens = new LRUCache<string, EditToken>({ max: MAX_TOKENS });

  constructor(private readonly sender: Sender) {}

  /** Call it once the answer is accepted. It returns the message's id, if Discord gives that. */
  async remember(token: EditToken): Promise<string | undefined> {
    const id = await this.sender.fetchAnswerId(token);
    if (id) this.tokens.set(id, token);
    return id;
  }

  /** It does not wait out a rate limit. */
  edit(address: MessageAddress, { blocks, files }: Content): Promise<Delivery | Throttled> {
    return this.sender.tryEdit(address, this.tokens.get(address.messageId ?? ""), blocks, files);
  }
}
