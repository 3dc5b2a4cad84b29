import { loadImage } from "@napi-rs/canvas";
import { expect, onTestFinished, test } from "vitest";
import { MAX_EMOJIS } from "../../playground/discord/content/emojis.ts";
import { type LocalDiscord, startLocalDiscord } from "../../playground/discord/index.ts";
import { drawPieces } from "../../src/art/draw.ts";
import { describeProgress } from "../../src/art/names.ts";
import { UploadedArt } from "../../src/art/uploaded-art.ts";
import { ArtUploader } from "../../src/art/uploader.ts";
import { Ban } from "../../src/discord/ban.ts";
import { Http } from "../../src/discord/http.ts";
import type { Game } from "../../src/games/game.ts";
import { HOUR, MINUTE, SECOND } from "../../src/lib/clock.ts";
import { createLog } from "../../src/lib/log.ts";
import { type Piece, piece, rarePiece, UNICODE_ART } from "../../src/ui/art.ts";
import { ICONS } from "../../src/ui/icons.ts";
import { preloadArt } from "../support/art.ts";
import { HandClock } from "../support/clock.ts";

const RUBY = piece("gems/ruby", "🔴");
const GEMS = [RUBY, piece(["gems/ruby", "gems/marks/power"], "⚡")];
const BACKS = Array.from({ length: 16 }, (_, at) => piece(`backs/${at + 1}`, "🟪"));
const ICON_COUNT = Object.keys(ICONS).length;

async function openDiscord(): Promise<LocalDiscord> {
  const discord = await startLocalDiscord();
  onTestFinished(() => discord.close());
  return discord;
}

/** What one process of the bot has for its art. Its games are made up of these sets. */
function startProcess(discord: LocalDiscord, sets: Piece[][], shard = 0) {
  const art = new UploadedArt();
  const clock = new HandClock();
  const http = new Http(discord, new Ban(clock));
  onTestFinished(() => http.close());
  const uploader = new ArtUploader({
    games: sets.map((pieces, at) => ({ id: `game${at}`, art: pieces }) as unknown as Game),
    art,
    http,
    applicationId: discord.bot.id,
    worker: { run: (_, pieces) => drawPieces(pieces) },
    shards: { count: 2, ids: [shard] },
    clock,
    log: createLog("silent", discord.token),
  });
  /** Runs the job once, and returns the method of each request that it made. */
  async function run(signal = new AbortController().signal): Promise<string[]> {
    const before = discord.requests.length;
    await uploader.run(signal);
    return discord.requests.slice(before).map(({ method }) => method);
  }
  return { art, clock, uploader, run };
}

test("a first start uploads every piece within the rate limit, and a second uploads none", async () => {
  const discord = await openDiscord();
  const first = startProcess(discord, [GEMS, BACKS]);
  expect(first.art.artFor(GEMS)).toBe(UNICODE_ART);
  await first.run();
  expect(discord.emojis.all).toHaveLength(ICON_COUNT + GEMS.length + BACKS.length);
  expect(discord.violations).toEqual([]);

  const { id, name } = first.art.artFor(GEMS).onButton(RUBY).emoji as { id: string; name: string };
  expect(name).toMatch(/^t[0-9A-Za-z]{4}$/);
  expect(await loadImage(discord.emojis.find(id)?.image?.data)).toMatchObject({
    width: 128,
    height: 128,
  });

  const second = startProcess(discord, [GEMS, BACKS]);
  expect(await second.run()).toEqual(["GET"]);
  expect(second.art.artFor(GEMS).inText(RUBY)).toBe(`<:${name}:${id}>`);
});

test("a start knows the art before its first job, and a failure to list it stops nothing", async () => {
  const discord = await openDiscord();
  await preloadArt(discord, []);
  const { art, uploader, run } = startProcess(discord, []);
  discord.faults.once({ kind: "server-error", status: 400 });
  await uploader.findUploaded();
  expect(art.artFor()).toBe(UNICODE_ART);

  await uploader.findUploaded();
  expect(art.artFor().isDrawn).toBe(true);
  expect(await run()).toEqual([]);
});

test("a changed piece is added, and the old one and a stranger's emoji stay as they are", async () => {
  const discord = await openDiscord();
  await preloadArt(discord, []);
  discord.emojis.add("partyparrot");
  await startProcess(discord, [GEMS]).run();
  const before = structuredClone(discord.emojis.all.map(({ id, name }) => ({ id, name })));

  const redrawn = [RUBY, piece(["gems/ruby", "gems/marks/hint"], "⚡")];
  expect(await startProcess(discord, [redrawn]).run()).toEqual(["GET", "POST"]);
  expect(discord.emojis.all.slice(0, -1)).toMatchObject(before);
});

test("a process without shard 0 uploads nothing, and finds the art by listing it", async () => {
  const discord = await openDiscord();
  const other = startProcess(discord, [GEMS], 1);
  expect(await other.run()).toEqual(["GET"]);
  expect(other.art.artFor()).toBe(UNICODE_ART);

  await startProcess(discord, [GEMS]).run();
  expect(await other.run()).toEqual(["GET"]);
  expect(other.art.artFor(GEMS).isDrawn).toBe(true);
  expect(await other.run()).toEqual([]);
});

test("a set with one piece missing stays in Unicode, and holds up no other set", async () => {
  const discord = await openDiscord();
  await preloadArt(discord, []);
  const { art, run } = startProcess(discord, [GEMS, BACKS]);
  let posts = 0;
  discord.faults.once(
    { kind: "server-error", status: 400 },
    ({ method }) => method === "POST" && ++posts === 2,
  );
  await expect(run()).rejects.toThrow("The art for game0 was not uploaded");
  expect([art.artFor(GEMS).isDrawn, art.artFor(BACKS).isDrawn]).toEqual([false, true]);

  expect(await run()).toEqual(["GET", "POST"]);
  expect(art.artFor(GEMS).isDrawn).toBe(true);
});

test("an application with no room is asked less and less often", async () => {
  const discord = await openDiscord();
  for (let count = 0; count < MAX_EMOJIS; count++) discord.emojis.add(`other${count}`);
  const { clock, run } = startProcess(discord, []);
  const triedAt: number[] = [];
  for (let minute = 0; minute < 12; minute++) {
    await run().catch(() => triedAt.push(minute));
    clock.jump(MINUTE);
  }
  expect(triedAt).toEqual([0, 1, 2, 5]);
});

test("a deleted emoji is uploaded again within the hour, or at once after a refusal", async () => {
  const discord = await openDiscord();
  await preloadArt(discord, []);
  const { art, clock, run } = startProcess(discord, [GEMS]);
  await run();
  for (const notice of [() => clock.jump(HOUR), () => art.noteRefusal()]) {
    discord.emojis.delete(discord.emojis.all.at(-1)?.id ?? "");
    expect(await run()).toEqual([]);
    notice();
    expect(await run()).toEqual(["GET", "POST"]);
  }
});

test("a 429 is waited out, unless the bot is stopping", async () => {
  const discord = await openDiscord();
  await preloadArt(discord, []);
  discord.faults.once({ kind: "rate-limit", retryAfterMs: 10 }, ({ method }) => method === "POST");
  expect(await startProcess(discord, [[RUBY]]).run()).toEqual(["GET", "POST", "POST"]);

  const stopping = new AbortController();
  discord.faults.once(
    { kind: "rate-limit", retryAfterMs: 9 * SECOND },
    ({ method }) => method === "POST",
  );
  discord.events.on(
    "request",
    ({ status }) => status === 429 && setTimeout(() => stopping.abort(), 50),
  );
  await expect(startProcess(discord, [GEMS]).run(stopping.signal)).rejects.toThrow(/abort/);
});

test("a deleted emoji that only text shows is put back within two minutes of its use", async () => {
  const discord = await openDiscord();
  await preloadArt(discord, []);
  const { art, clock, run } = startProcess(discord, [GEMS]);
  await run();
  discord.emojis.delete(discord.emojis.all.at(-1)?.id ?? "");
  clock.jump(30 * MINUTE);
  expect(await run()).toEqual([]);

  const broken = art.artFor(GEMS).inText(GEMS[1]);
  expect(await run()).toEqual(["GET", "POST"]);
  expect(art.artFor(GEMS).inText(GEMS[1])).not.toBe(broken);
  clock.jump(MINUTE);
  expect(await run()).toEqual([]);
  clock.jump(MINUTE);
  expect(await run()).toEqual(["GET"]);
});

test("a long wait holds up no job, and the smallest set gets its art first", async () => {
  const discord = await openDiscord();
  await preloadArt(discord, []);
  const { art, clock, uploader, run } = startProcess(discord, [BACKS, GEMS]);
  let posts = 0;
  const limit = { kind: "rate-limit", retryAfterMs: 40 * MINUTE } as const;
  discord.faults.once(limit, ({ method }) => method === "POST" && ++posts === 4);
  await run();
  expect(describeProgress(uploader.progress)).toMatch(
    `${ICON_COUNT + 3} of ${ICON_COUNT + 18} pieces are uploaded, and Discord takes more in 40 min`,
  );
  clock.jump(39 * MINUTE);
  expect(await run()).toEqual([]);
  expect([art.artFor(GEMS).isDrawn, art.artFor(BACKS).isDrawn]).toEqual([true, false]);
  expect(await run()).toEqual(["GET"]);

  clock.jump(2 * MINUTE);
  await run();
  expect(art.artFor(BACKS).isDrawn).toBe(true);
});

test("rare pieces go last, hold up no board, and appear together", async () => {
  const discord = await openDiscord();
  await preloadArt(discord, []);
  const rare = ["a", "k"].map((rank) => rarePiece(`cards/${rank}`, rank));
  const set = [...rare, RUBY];
  const { art, clock, run } = startProcess(discord, [set, BACKS]);
  let posts = 0;
  const limit = { kind: "rate-limit", retryAfterMs: HOUR } as const;
  discord.faults.once(limit, ({ method }) => method === "POST" && ++posts === BACKS.length + 3);
  const drawn = () => [...set, BACKS[0]].map((it) => art.artFor(set).inText(it) !== it.unicode);
  await run();
  expect(drawn()).toEqual([false, false, true, true]);
  clock.jump(HOUR + MINUTE);
  await run();
  expect(drawn()).toEqual([true, true, true, true]);
});
