import { messageBody } from "../adapters/discord/bodies.ts";
import type { Delivery, Sender, Throttled, Token } from "../adapters/discord/sender.ts";
import type { Block } from "../ui/blocks.ts";
import type { Session, Surface } from "./session.ts";

interface Hold {
  newest: Token;
  /** A token can edit only once its answer is accepted. Until then, edits wait. */
  usable: Promise<Token | undefined>;
}

/** Sends frames to sessions' boards, keeping the newest token that can edit each. */
export class Boards {
  private readonly holds = new Map<string, Hold>();

  /** Edits on their way that report news, such as a race's standings, and that no click awaits. */
  private readonly bulletins = new Map<string, Promise<unknown>>();

  constructor(private readonly sender: Sender) {}

  send({ id, board, ended }: Session, surface: Surface, blocks: Block[]): Promise<Delivery> {
    const earlier = this.holds.get(id)?.usable;
    // Only the token: the surface holds the click's whole payload, which should not outlive the call.
    const { token } = surface;
    const delivery = surface.send(blocks);
    const usable = delivery.then((outcome) => (outcome === "accepted" ? token : earlier));
    this.holds.set(id, { newest: token, usable });
    // It may land after this answer, and no later click would mend an ending that it covered.
    const bulletin = ended && this.bulletins.get(id);
    if (bulletin)
      void bulletin.then(async () => this.sender.edit(board, await usable, messageBody(blocks)));
    return delivery;
  }

  async tryEdit({ id, board, wait }: Session, blocks: Block[]): Promise<Delivery | Throttled> {
    const edit = this.sender.tryEdit(board, await this.holds.get(id)?.usable, messageBody(blocks));
    if (wait === undefined) this.bulletins.set(id, edit);
    const outcome = await edit;
    if (this.bulletins.get(id) === edit) this.bulletins.delete(id);
    return outcome;
  }

  /** Lets go of a board, with a last frame if one is given and the board can be reached. */
  async release({ id, board }: Session, lastFrame?: Block[]): Promise<void> {
    const token = this.holds.get(id)?.usable;
    this.holds.delete(id);
    if (lastFrame) await this.sender.edit(board, await token, messageBody(lastFrame));
  }

  forgetExpiredTokens(): void {
    for (const [id, { newest }] of this.holds) {
      if (!this.sender.isUsable(newest)) this.holds.delete(id);
    }
  }
}
