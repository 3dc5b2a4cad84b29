import { InteractionType } from "discord.js";
import { NotSaved } from "../db/store.ts";
import { type Delivery, TooLate } from "../engine/ports.ts";
import type { Clock } from "../lib/clock.ts";
import { timeOfId } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { FairQueue, QueueFull } from "../lib/queue.ts";
import { text } from "../ui/blocks.ts";
import { MOVE_ROUTE, parseMove, splitCustomId } from "../ui/custom-id.ts";
import type { Languages } from "../ui/languages.ts";
import type { Content, Reply } from "../ui/reply.ts";
import { tell } from "../ui/reply.ts";
import { isStrayTap } from "../ui/stray-taps.ts";
import type { MessageKey } from "../ui/translator.ts";
import type { Admission, ShedReason } from "./admission.ts";
import { InteractionFilter } from "./admission.ts";
import { responseBody } from "./bodies.ts";
import type { ClickHandler, Command, Handler, Routes } from "./command.ts";
import type { Payload } from "./request.ts";
import { Request } from "./request.ts";
import type { Sender } from "./sender.ts";

const MOVE_PREFIX = `${MOVE_ROUTE}:`;
/** The database may be what has failed, so an error line waits only this long for its language. */
const LANGUAGE_WAIT_MS = 200;

export interface RouterParts<Deps> {
  commands: readonly Command<Deps>[];
  routes: Routes<Deps>;
  deps: Deps;
  sender: Sender;
  admission: Admission;
  /** Called for a move that was dropped, so that the game's clock does not run out over it. */
  stopClock(sessionId: string, playerId: string): void;
  /** Settles once all that was written is on the disk. No player is told of a change before that. */
  sync(): Promise<void> | undefined;
  /** The work behind a deferred answer waits its turn here. */
  heavyWork: FairQueue;
  languages: Languages;
  /** Makes a request speak the language that its player chose. */
  applyChosenLanguages(request: Request): Promise<void>;
  clock: Clock;
  log: Logger;
}

/** Gives each interaction to its handler, and sends its one answer unless it is too late for one. */
export class Router<Deps> {
  /** The interactions whose handler or follow-up is still running. */
  readonly pending = new Set<Promise<unknown>>();
  private readonly filter = new InteractionFilter();
  private readonly commands: ReadonlyMap<string, Command<Deps>>;
  private readonly routes: ReadonlyMap<string, ClickHandler<Deps> | undefined>;
  /** How many of those have been answered. They hold up no click, so they are not load. */
  private followUps = 0;
  /** A file is made once the last has been sent, or a slow uplink would leave them all in memory. */
  private readonly files = new FairQueue();
  private closed = false;

  constructor(private readonly parts: RouterParts<Deps>) {
    this.commands = new Map(parts.commands.map((command) => [command.name, command]));
    this.routes = new Map([
      ...parts.commands.map((command) => [command.name, command.click] as const),
      ...Object.entries(parts.routes),
    ]);
  }

  receive(payload: Payload): void {
    if (this.admit(payload)) this.answer(payload);
  }

  /** Takes no more interactions, and settles when the pending ones have been handled. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.pending);
  }

  private admit({ id, data, member, user }: Payload): boolean {
    if (this.filter.hasSeen(id)) return false;
    const { admission, sender, stopClock } = this.parts;
    const isMove = "custom_id" in data && data.custom_id.startsWith(MOVE_PREFIX);
    const pending = this.pending.size - this.followUps + sender.load;
    const reason = admission.check(timeOfId(id), isMove ? "move" : "other", pending);
    if (!reason) return true;
    this.noteShed(reason);
    const move = isMove && parseMove(splitCustomId(data.custom_id).args);
    if (move) stopClock(move.sessionId, (member?.user ?? user)?.id ?? "");
    return false;
  }

  private noteShed(reason: ShedReason): void {
    this.parts.admission.events.emit("shed", reason);
    // A ban has its own line.
    if (reason !== "ban") this.parts.log.warn({ reason }, "An interaction was dropped unanswered");
  }

  private answer(payload: Payload): void {
    let settle: (delivery: Promise<Delivery> | Delivery) => void;
    const delivery = new Promise<Delivery>((resolve) => {
      settle = resolve;
    });
    const { languages, clock, sender } = this.parts;
    const shownAt = payload.message && sender.findShownTime(payload.message);
    const request = new Request(payload, languages, clock.now(), delivery, shownAt);
    const verdict = this.filter.check(request);
    if (verdict === "ignore") return;

    const handling: Promise<unknown> = this.replyTo(request, verdict)
      .then(({ reply, failed }) => {
        if (!reply) return settle("failed");
        const sent = this.send(request, reply);
        // A handler that threw may have meant this answer to be a board, and it is not one.
        settle(failed ? "failed" : sent);
        return reply.followUp && this.followUp(request, reply, sent);
      })
      .finally(() => this.pending.delete(handling));
    this.pending.add(handling);
  }

  private async replyTo(
    request: Request,
    verdict: "admit" | "too-fast",
  ): Promise<{ reply?: Reply; failed?: boolean }> {
    if (this.closed) return { reply: await this.errorLine(request, "router.restarting") };
    if (verdict === "too-fast") return { reply: await this.errorLine(request, "router.tooFast") };
    try {
      const reply = await this.handle(request);
      await this.parts.sync();
      return { reply: reply ?? (await this.errorLine(request, "router.unknown")) };
    } catch (err) {
      if (err instanceof TooLate) {
        this.noteShed("late");
        return {};
      }
      this.parts.log.error({ err }, "An interaction failed");
      const line = err instanceof NotSaved ? "router.notSaved" : "router.broken";
      return { reply: await this.errorLine(request, line), failed: true };
    }
  }

  private async errorLine(request: Request, line: MessageKey): Promise<Reply> {
    const { clock, applyChosenLanguages } = this.parts;
    await new Promise<void>((resolve) => {
      const cancel = clock.after(LANGUAGE_WAIT_MS, resolve);
      void applyChosenLanguages(request).then(resolve, resolve).finally(cancel);
    });
    return tell(request.t(line));
  }

  private handle(request: Request): ReturnType<Handler<Deps>> {
    const { payload, at, shownAt = 0 } = request;
    if (payload.type === InteractionType.ApplicationCommand) {
      return this.commands.get(payload.data.name)?.run(request, this.parts.deps);
    }
    const isClick = payload.type === InteractionType.MessageComponent;
    if (isClick && isStrayTap(payload.message, payload.data.custom_id, at - shownAt))
      return { type: "acknowledge" };
    const { route, args } = splitCustomId(payload.data.custom_id);
    return this.routes.get(route)?.(request, this.parts.deps, args);
  }

  private send(request: Request, reply: Reply): Promise<Delivery> {
    return this.parts.sender.answer(request, responseBody(reply, request.t));
  }

  /** Without an accepted answer there would be no way to report on the work, so it is not done. */
  private async followUp(request: Request, reply: Reply, sent: Promise<Delivery>): Promise<void> {
    if ((await sent) !== "accepted") return;
    const { heavyWork, sync, sender, log } = this.parts;
    const work = async (): Promise<Content | undefined> => reply.followUp?.().finally(sync);
    const deliver = async (making: Promise<Content | undefined>): Promise<void> => {
      const content = await making.catch((err): Content => {
        const isBusy = err instanceof QueueFull;
        if (!isBusy) log.error({ err }, "An interaction failed");
        return { blocks: [text(request.t(isBusy ? "router.busy" : "router.broken"))] };
      });
      const { address, token } = request.newMessageTarget(true);
      if (content) await sender.edit(address, token, content.blocks, content.files);
    };
    const [group, owner] = [`file:${request.scope}`, request.player.id];
    this.followUps++;
    await (reply.type === "defer"
      ? this.files
          .run(group, owner, () => deliver(heavyWork.run(group, owner, work)))
          .catch((err) => deliver(Promise.reject(err)))
      : deliver(work())
    ).finally(() => this.followUps--);
  }
}
