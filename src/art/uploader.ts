import { setTimeout as delay } from "node:timers/promises";
import {
  type APIApplicationEmoji,
  type REST,
  type RESTGetAPIApplicationEmojisResult,
  Routes,
} from "discord.js";
import { LONG_WAIT } from "../discord/ban.ts";
import type { Http } from "../discord/http.ts";
import { tryRequest } from "../discord/result.ts";
import type { Game } from "../games/game.ts";
import { type Clock, HOUR, MINUTE, SECOND } from "../lib/clock.ts";
import { chunks } from "../lib/collections.ts";
import type { Logger } from "../lib/log.ts";
import { type Shards, serves } from "../lib/shards.ts";
import type { TaskRunner } from "../worker/tasks.ts";
import type { drawPieces } from "./draw.ts";
import {
  type ArtProgress,
  describeProgress,
  listMissing,
  measureProgress,
  type NamedSet,
  nameSets,
  orderForUpload,
} from "./names.ts";
import type { UploadedArt } from "./uploaded-art.ts";

/** A small batch, so that a player's chart never waits long for the worker. */
const PIECES_A_TASK = 20;
/**
 * An operator may delete an emoji. Discord announces no such change, and refuses no text that shows
 * one, so the bot lists them this often while its boards use art.
 */
const CHECK_WHILE_USED = 2 * MINUTE;
const CHECK_WHILE_IDLE = HOUR;
const LONGEST_RETRY = HOUR;
const START_PATIENCE = 3 * SECOND;
/** After so many short waits for one emoji, the job gives way until its next run. */
const MAX_WAITS = 3;

export interface UploaderParts {
  games: readonly Game[];
  art: UploadedArt;
  http: Http;
  applicationId: string;
  worker: TaskRunner<{ drawPieces: typeof drawPieces }>;
  shards: Shards;
  clock: Clock;
  log: Logger;
}

/** The id of each of the application's emoji, by its name. */
export async function fetchEmojiIds(
  rest: REST,
  applicationId: string,
  signal?: AbortSignal,
): Promise<Map<string, string>> {
  const answer = await rest.get(Routes.applicationEmojis(applicationId), { signal });
  const { items } = answer as RESTGetAPIApplicationEmojisResult;
  return new Map(items.map(({ name, id }) => [name, id]));
}

/** Finds out which pieces Discord has. The process that serves shard 0 also uploads the rest. */
export class ArtUploader {
  private readonly rest: REST;
  private sets: NamedSet[] = [];
  private ids?: Map<string, string>;
  private listedAt = Number.NEGATIVE_INFINITY;
  private failures = 0;
  /** After a failure, no request is made before this time. */
  private retryAt = 0;
  /** Discord takes no more emoji before this time. */
  private limitedUntil = 0;

  constructor(private readonly parts: UploaderParts) {
    this.rest = parts.http.createRest();
  }

  /** Unknown until Discord has listed its emoji. */
  get progress(): ArtProgress | undefined {
    const waitMs = Math.max(0, this.limitedUntil - this.parts.clock.now());
    return this.ids && { ...measureProgress(this.sets, this.ids), waitMs };
  }

  /** For before the first click, so that a restart shows no board in Unicode. It never rejects. */
  async findUploaded(): Promise<void> {
    // The job meets any failure again, and reports it.
    await this.list(AbortSignal.timeout(START_PATIENCE)).catch(() => {});
  }

  /** A job for every minute. It makes no request unless a check is due. */
  async run(signal: AbortSignal): Promise<void> {
    const { clock, shards } = this.parts;
    if (!this.isDue()) return;
    try {
      const ids = await this.list(signal);
      if (serves(shards, null) && clock.now() >= this.limitedUntil) await this.upload(ids, signal);
      this.failures = 0;
    } catch (error) {
      // The first retry comes at the next minute, and each later one takes twice as long.
      this.retryAt = clock.now() + Math.min((2 ** this.failures++ - 1) * MINUTE, LONGEST_RETRY);
      throw error;
    }
  }

  private isDue(): boolean {
    const { art, clock } = this.parts;
    if (clock.now() < this.retryAt) return false;
    const { progress } = this;
    if (!progress || art.isInDoubt) return true;
    if (progress.incomplete.length > 0 && progress.waitMs === 0) return true;
    return clock.now() - this.listedAt >= (art.wasUsed ? CHECK_WHILE_USED : CHECK_WHILE_IDLE);
  }

  private async list(signal: AbortSignal): Promise<Map<string, string>> {
    const { games, art, applicationId, clock } = this.parts;
    if (this.sets.length === 0) this.sets = nameSets(games);
    // discord.js never removes its listeners from a signal, so each request gets its own.
    this.ids = await fetchEmojiIds(this.rest, applicationId, AbortSignal.any([signal]));
    this.listedAt = clock.now();
    art.update(this.sets, this.ids);
    return this.ids;
  }

  /** Uploads what is missing, until Discord asks for a long wait. */
  private async upload(ids: Map<string, string>, signal: AbortSignal): Promise<void> {
    const { art, clock, log } = this.parts;
    const [failures, before] = [[] as Error[], ids.size];
    for (const set of orderForUpload(this.sets, ids)) {
      // One set that Discord refuses must not keep the other games in Unicode.
      await this.uploadSet(set, ids, signal).catch((cause: unknown) => {
        signal.throwIfAborted();
        failures.push(new Error(`The art for ${set.id} was not uploaded`, { cause }));
      });
      art.update(this.sets, ids);
      if (clock.now() < this.limitedUntil) break;
    }
    const { progress } = this;
    if (progress && ids.size > before) log.info(`Art: ${describeProgress(progress)}`);
    if (failures.length > 0) throw failures[0];
  }

  /** Adds each new emoji to `ids`. */
  private async uploadSet(
    set: NamedSet,
    ids: Map<string, string>,
    signal: AbortSignal,
  ): Promise<void> {
    for (const batch of chunks([...listMissing(set, ids)], PIECES_A_TASK)) {
      const pieces = batch.map(([, piece]) => piece);
      const pngs = await this.parts.worker.run("drawPieces", pieces);
      for (const [index, [name]] of batch.entries()) {
        const id = await this.addEmoji(name, pngs[index] as Uint8Array, signal);
        if (id === undefined) return;
        ids.set(name, id);
      }
    }
  }

  /** Resolves to the new emoji's id, or to nothing if it must wait until `limitedUntil`. */
  private async addEmoji(
    name: string,
    png: Uint8Array,
    signal: AbortSignal,
  ): Promise<string | undefined> {
    const route = Routes.applicationEmojis(this.parts.applicationId);
    const body = { name, image: `data:image/png;base64,${Buffer.from(png).toString("base64")}` };
    for (let waits = 0; ; waits++) {
      const data = { body, signal: AbortSignal.any([signal]) };
      const result = await tryRequest<APIApplicationEmoji>(this.rest, "POST", route, data);
      if (result.type === "accepted") return result.body.id;
      if (result.type !== "throttled") throw new Error(result.reason);
      if (result.retryAfter > LONG_WAIT || waits === MAX_WAITS) {
        this.limitedUntil = this.parts.clock.now() + result.retryAfter;
        return undefined;
      }
      await delay(result.retryAfter, undefined, { signal });
    }
  }
}
