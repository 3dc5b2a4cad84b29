import { randomBytes } from "node:crypto";
import { ComponentType } from "discord.js";
import { drawPieces } from "../../art/draw.ts";
import type { Gateway } from "../../discord/gateway.ts";
import { isFailure, type RestResult, refusesEmoji } from "../../discord/result.ts";
import { GameLinks } from "../../features/boards/links.ts";
import type { Game } from "../../games/game.ts";
import { randomFrom } from "../../games/random.ts";
import { LIGHT_MS, NOTES } from "../../games/simon/frames.ts";
import { simon } from "../../games/simon/index.ts";
import { type Clock, SECOND } from "../../lib/clock.ts";
import type { Logger } from "../../lib/log.ts";
import type { ArtSource } from "../../ui/art.ts";
import { type Block, text } from "../../ui/blocks.ts";
import type { Translator } from "../../ui/translator.ts";
import { VoiceSpeaker } from "../../voice/voice.ts";
import type { RehearsalMessage } from "./message.ts";

/** How long each board and the picture stay up, for the operator to look at. */
const SHOW_MS = 5 * SECOND;
/** At Simon's pace these take over a minute, which is the span of the hidden limit that is feared. */
export const MAX_LIGHTS = 130;
const MAX_FAILED_LIGHTS = 10;
const ANSWER_PATIENCE = 30 * SECOND;
const SEED_BYTES = 16;
const PICTURE_FILE = "picture.png";

/** One line of the report. Its `detail` has no full stop. */
export interface Finding {
  name: string;
  outcome: "held" | "FAILED" | "skipped";
  detail: string;
}

export interface Rehearsal {
  message: RehearsalMessage;
  gateway: Gateway;
  art: ArtSource;
  t: Translator;
  clock: Clock;
  log: Logger;
  /** Who pressed the first button, and where. */
  operator: { guildId: string | null; userId: string };
  /** Rejects when the rehearsal is interrupted. */
  pause(ms: number): Promise<void>;
  signal: AbortSignal;
}

export const held = (name: string, detail: string): Finding => ({ name, outcome: "held", detail });
export const failed = (name: string, detail: string): Finding => ({
  name,
  outcome: "FAILED",
  detail,
});
const skipped = (name: string, detail: string): Finding => ({ name, outcome: "skipped", detail });

export function describeResult(result: RestResult): string {
  if (result.type === "accepted") return "Discord took it";
  if (result.type === "throttled")
    return `Discord asked for a wait of ${(result.retryAfter / SECOND).toFixed(1)} s`;
  const { route, status, code = "none", reason } = result;
  return `${route} got status ${status} and code ${code} (${reason})`;
}

export async function tryProbe({ gateway, operator }: Rehearsal): Promise<Finding> {
  return (await gateway.checkLink(operator.guildId))
    ? held("Link probe", "the gateway answered")
    : failed("Link probe", "the gateway did not answer, so no game would run out of time");
}

export async function tryBoard(rehearsal: Rehearsal, game: Game): Promise<Finding> {
  const { message, art, t, pause } = rehearsal;
  const name = `${t(game.title)} board`;
  const result = await message.edit({ blocks: dealBoard(rehearsal, game)() });
  await pause(SHOW_MS);
  if (result.type !== "accepted") return failed(name, describeResult(result));
  return art.artFor(game.art).isDrawn
    ? held(name, "Discord took it with its art")
    : skipped(name, "Discord took it in Unicode, but its art is not uploaded or is off");
}

export async function tryPicture({ message, pause }: Rehearsal): Promise<Finding[]> {
  const [png = []] = await drawPieces([simon.icon]);
  const items = [{ media: { url: `attachment://${PICTURE_FILE}` } }];
  const content = {
    blocks: [
      text("A picture should show here."),
      { type: ComponentType.MediaGallery, items },
    ] as Block[],
    files: [{ name: PICTURE_FILE, data: Buffer.from(png) }],
  };
  const toFinding = (name: string, result: RestResult): Finding =>
    (result.type === "accepted" ? held : failed)(name, describeResult(result));
  const edit = await message.edit(content);
  const findings = [toFinding("Picture in an edit", edit)];
  if (isFailure(edit))
    findings.push(toFinding("Picture on its own", await message.followUp(content)));
  await pause(SHOW_MS);
  return findings;
}

/** Only a listener can tell whether Discord understood the encrypted sound, so the operator is asked. */
export async function tryVoice(rehearsal: Rehearsal): Promise<Finding> {
  const { message, gateway, operator, clock, log, t, signal } = rehearsal;
  const tones = Object.values(NOTES);
  const speaker = new VoiceSpeaker({ client: gateway.client, clock, log, tones });
  const listener = {
    sessionId: "rehearsal",
    guildId: operator.guildId,
    userIds: [operator.userId],
  };
  const inVoice = gateway.client.guilds.cache
    .get(operator.guildId ?? "")
    ?.voiceStates.cache.get(operator.userId)?.channelId;
  try {
    if (!inVoice) return skipped("Voice", "you were in no voice channel");
    await speaker.join(listener);
    const why = speaker.note(listener, false);
    if (why) return failed("Voice", `a player would be told "${t(why)}"`);
    speaker.play(listener.sessionId, tones);
    const patience = AbortSignal.any([signal, AbortSignal.timeout(ANSWER_PATIENCE)]);
    const question = `Listen. Did you hear ${tones.length} whole notes, each lower than the last?`;
    const press = await message.ask(question, ["Yes", "No"], patience);
    if (!press || "type" in press)
      return skipped("Voice", "the notes were sent, but nobody said whether they were heard");
    return press.label === "Yes"
      ? held("Voice", "the notes were heard")
      : failed("Voice", "the bot joined and sent the notes, but they were not heard whole");
  } finally {
    speaker.close();
  }
}

/** It stops at the first rate limit, so that a rehearsal earns at most one 429. */
export async function tryPace(rehearsal: Rehearsal): Promise<Finding> {
  const { message, clock, pause } = rehearsal;
  const name = "Simon's pace";
  const draw = dealBoard(rehearsal, simon);
  let [slowest, refusedEmoji, lost] = [0, 0, 0];
  for (let light = 0; light < MAX_LIGHTS; light++) {
    const sentAt = clock.now();
    const result = await message.edit({ blocks: draw(light) });
    const took = clock.now() - sentAt;
    slowest = Math.max(slowest, took);
    if (refusesEmoji(result)) refusedEmoji++;
    else if (result.type === "unknown" && result.status !== 401) lost++;
    else if (result.type !== "accepted") {
      const when = `after ${light} lights, and ${message.sentByToken} messages by token in all`;
      return failed(
        name,
        `${when}, ${describeResult(result)} (x-ratelimit: ${message.limitHeaders})`,
      );
    }
    if (refusedEmoji + lost === MAX_FAILED_LIGHTS)
      return failed(
        name,
        `${MAX_FAILED_LIGHTS} of ${light + 1} lights failed: ${describeResult(result)}`,
      );
    await pause(Math.max(0, LIGHT_MS - took));
  }
  return held(
    name,
    `${MAX_LIGHTS} lights ${LIGHT_MS} ms apart met no limit; the slowest took ${slowest} ms, ` +
      `${refusedEmoji} had an emoji refused and ${lost} got no answer (x-ratelimit: ${message.limitHeaders})`,
  );
}

/** Deals a game, and returns a function that draws its board, at rest or with its frames in turn. */
function dealBoard(
  { art, t, clock, operator }: Rehearsal,
  game: Game,
): (frame?: number) => Block[] {
  const random = randomFrom(randomBytes(SEED_BYTES));
  const setup = { random, options: {}, slot: "solo", seats: 1, skipTitleScreen: true } as const;
  const { state, frames = [] } = game.deal(setup);
  return (frame) =>
    game.view(state, {
      t,
      art: art.artFor(game.art),
      narrow: false,
      slot: "solo",
      players: [{ id: operator.userId, name: "Rehearsal" }],
      move: (action) => `rehearsal:${action}`,
      links: new GameLinks(game.id, operator.userId, {}),
      cue: frame === undefined ? undefined : frames[frame % frames.length]?.cue,
      now: clock.now(),
      elapsed: 0,
      practice: false,
    });
}
