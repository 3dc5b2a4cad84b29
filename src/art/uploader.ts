import type { Game } from "../games/game.ts";
import { chunks } from "../lib/chunks.ts";
import { type Clock, HOUR, MINUTE, SECOND } from "../lib/clock.ts";
import type { Logger } from "../lib/log.ts";
import { type Shards, serves } from "../lib/shards.ts";
import type { TaskRunner } from "../worker/tasks.ts";
import type { drawPieces } from "./draw.ts";
import type { EmojiApi } from "./emoji-api.ts";
import { missingFrom, type NamedSet, nameSets } from "./names.ts";
import type { UploadedArt } from "./uploaded-art.ts";

/** A small batch, so that a player's chart never waits long for the worker. */
const PIECES_A_TASK = 20;
/** An operator may delete an emoji, and Discord announces no such change. */
const CHECK_INTERVAL = HOUR;
const START_PATIENCE = 3 * SECOND;

interface Listing {
  sets: NamedSet[];
  ids: Map<string, string>;
  isComplete: boolean;
}

export interface UploaderParts {
  games: readonly Game[];
  art: UploadedArt;
  api: EmojiApi;
  worker: TaskRunner<{ drawPieces: typeof drawPieces }>;
  shards: Shards;
  clock: Clock;
  log: Logger;
}

/** Finds out which pieces Discord has. The process that serves shard 0 also uploads the rest. */
export class ArtUploader {
  private sets?: NamedSet[];
  private dueAt = 0;
  private failures = 0;

  constructor(private readonly parts: UploaderParts) {}

  /** For before the first click, so that a restart shows no board in Unicode. It never rejects. */
  async findUploaded(): Promise<void> {
    // The job meets any failure again, and reports it.
    const found = await this.list(AbortSignal.timeout(START_PATIENCE)).catch(() => undefined);
    if (found?.isComplete) this.dueAt = this.parts.clock.now() + CHECK_INTERVAL;
  }

  /** A job for every minute. It makes no request unless a check is due. */
  async run(signal: AbortSignal): Promise<void> {
    const { art, clock } = this.parts;
    if (art.isInDoubt && this.failures === 0) this.dueAt = 0;
    if (clock.now() < this.dueAt) return;
    try {
      const isComplete = await this.check(signal);
      this.failures = 0;
      this.dueAt = isComplete ? clock.now() + CHECK_INTERVAL : 0;
    } catch (error) {
      // The first retry comes at the next minute, and each later one takes twice as long.
      this.dueAt = clock.now() + Math.min((2 ** this.failures++ - 1) * MINUTE, CHECK_INTERVAL);
      throw error;
    }
  }

  private async list(signal: AbortSignal): Promise<Listing> {
    const { games, art, api } = this.parts;
    this.sets ??= nameSets(games);
    const { sets } = this;
    const ids = await api.list(signal);
    art.update(sets, ids);
    return { sets, ids, isComplete: sets.every((set) => missingFrom(set, ids).size === 0) };
  }

  /** Resolves to whether Discord now has every piece. */
  private async check(signal: AbortSignal): Promise<boolean> {
    const { art, shards } = this.parts;
    const { sets, ids, isComplete } = await this.list(signal);
    if (isComplete || !serves(shards, null)) return isComplete;

    const failures: unknown[] = [];
    for (const set of sets) {
      // One set that Discord refuses must not keep the other games in Unicode.
      await this.upload(set, ids, signal).catch((cause: unknown) => {
        signal.throwIfAborted();
        failures.push(new Error(`The art for ${set.id} was not uploaded`, { cause }));
      });
      art.update(sets, ids);
    }
    if (failures.length > 0) throw failures[0];
    return true;
  }

  /** Adds each new emoji to `ids`. */
  private async upload(
    set: NamedSet,
    ids: Map<string, string>,
    signal: AbortSignal,
  ): Promise<void> {
    const { api, worker, log } = this.parts;
    const missing = missingFrom(set, ids);
    for (const batch of chunks([...missing], PIECES_A_TASK)) {
      const pieces = batch.map(([, piece]) => piece);
      const pngs = await worker.run("drawPieces", pieces);
      for (const [index, [name]] of batch.entries())
        ids.set(name, await api.add(name, pngs[index] as Uint8Array, signal));
    }
    if (missing.size > 0) log.debug({ set: set.id, pieces: missing.size }, "Uploaded art");
  }
}
