import { setImmediate as nextTurn } from "node:timers/promises";
import type { ServerTaskRow, TaskName } from "../../db/task-queue.ts";
import { bookRequest, claimTask, finishTask, holdTask, nextTaskTime } from "../../db/task-queue.ts";
import type { Cancel } from "../../lib/clock.ts";
import { MINUTE, SECOND } from "../../lib/clock.ts";
import type { App } from "../app.ts";
import { editTask, postTask } from "./posts.ts";
import { roleTask } from "./role.ts";
import type { Outcome, Send, Task } from "./task.ts";
import { closeTask } from "./week-end.ts";

/** For all processes together. It is half of Discord's global limit, and the rest is for boards. */
export const REQUESTS_A_SECOND = 25;

/** Longer than any request may take. */
const CLAIM_LENGTH = 30 * SECOND;
const UNANSWERED_BEFORE_PAUSE = 3;
const PAUSE = 15 * SECOND;

const TASKS: Record<TaskName, Task> = {
  post: postTask,
  edit: editTask,
  close: closeTask,
  role: roleTask,
};

/**
 * Does the work that the bot owes its servers. The queue and the budget are in the database, so they
 * outlive a crash and are shared by every process.
 */
export class ServerTasks {
  /** What is running now. A wait for the budget is only a timer. */
  readonly pending = new Set<Promise<unknown>>();
  private readonly closing = new AbortController();
  private isBusy = false;
  private wasWoken = false;
  private unansweredInARow = 0;
  private cancelTimer?: Cancel;

  /** The app holds this runner, so it does not exist yet when the runner is made. */
  constructor(private readonly app: () => App) {}

  /** Starts whatever is due. Call it after scheduling a task, and each minute for the rest. */
  wake(): void {
    this.wasWoken = true;
    if (this.isBusy || this.closing.signal.aborted) return;
    this.isBusy = true;
    this.cancelTimer?.();
    this.track(this.work());
  }

  async close(): Promise<void> {
    this.closing.abort();
    while (this.pending.size > 0) await Promise.all(this.pending);
    this.cancelTimer?.();
  }

  private async work(): Promise<void> {
    const { store, shards, clock, gateway } = this.app();
    let isWaitingToSend = false;
    try {
      while (!isWaitingToSend) {
        await nextTurn();
        if (this.closing.signal.aborted || !gateway.isUp) return;
        this.wasWoken = false;
        const next = await nextTaskTime(store.db, shards, clock.now() + MINUTE);
        if (next !== undefined && next <= clock.now()) isWaitingToSend = await this.startOne();
        else if (!this.wasWoken) {
          if (next !== undefined)
            this.cancelTimer = clock.after(next - clock.now(), () => this.wake());
          return;
        }
      }
    } finally {
      this.isBusy = isWaitingToSend;
    }
  }

  /** Returns true if its request has to wait for the budget. Nothing else starts until that is sent. */
  private async startOne(): Promise<boolean> {
    const { store, shards, clock } = this.app();
    const now = clock.now();
    const task = await store.write((db) => claimTask(db, shards, now, now + CLAIM_LENGTH));
    if (!task) return false;
    const step = await TASKS[task.task](task.scope, this.app()).catch((err): Outcome => {
      this.report(err);
      return { type: "retry", afterMs: MINUTE };
    });
    if (step.type !== "send") return this.finish(task, step).then(() => false);

    const turn = await store.write((db) =>
      bookRequest(db, clock.now(), SECOND / REQUESTS_A_SECOND),
    );
    // Pause while Discord is down, because a post with no answer cannot be retried safely.
    const wait = this.unansweredInARow >= UNANSWERED_BEFORE_PAUSE ? PAUSE : turn - clock.now();
    if (wait <= 0) this.track(this.send(task, step));
    else {
      this.cancelTimer = clock.after(wait, () => {
        if (this.closing.signal.aborted) return;
        this.track(this.send(task, step));
        this.isBusy = false;
        this.wake();
      });
    }
    return wait > 0;
  }

  private async send(task: ServerTaskRow, { send }: Send): Promise<void> {
    const outcome = await send();
    this.unansweredInARow =
      outcome.type === "retry" && outcome.wasUnanswered ? this.unansweredInARow + 1 : 0;
    await this.finish(task, outcome);
    this.wake();
  }

  private finish(task: ServerTaskRow, outcome: Outcome): Promise<void> {
    const { store, clock } = this.app();
    return store.transact((db) =>
      outcome.type === "retry"
        ? holdTask(db, task, clock.now() + outcome.afterMs)
        : finishTask(db, task, outcome.type === "again" ? outcome.at : undefined),
    );
  }

  /** A task whose work fails stays claimed for a while, and is then taken up again. */
  private track(work: Promise<void>): void {
    const tracked: Promise<unknown> = work
      .catch((err) => this.report(err))
      .finally(() => this.pending.delete(tracked));
    this.pending.add(tracked);
  }

  private report(err: unknown): void {
    if (!this.closing.signal.aborted)
      this.app().log.warn({ err }, "A server's task failed, and will be retried");
  }
}
