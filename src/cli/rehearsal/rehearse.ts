import { type APIChannel, Routes } from "discord.js";
import { GAME_COMMANDS } from "../../../commands/index.ts";
import { describeProgress, measureProgress, nameSets } from "../../art/names.ts";
import { UploadedArt } from "../../art/uploaded-art.ts";
import { fetchEmojiIds } from "../../art/uploader.ts";
import { Gateway } from "../../discord/gateway.ts";
import { askDiscord, checkCanLogIn, fetchGatewayInfo } from "../../discord/startup.ts";
import { type Clock, MINUTE, sleep, timeOfId } from "../../lib/clock.ts";
import { createLog } from "../../lib/log.ts";
import { OperatorError } from "../../lib/operator-error.ts";
import { version } from "../../lib/package.ts";
import { allShards, findShard } from "../../lib/shards.ts";
import { Languages } from "../../ui/languages.ts";
import type { SignedIn } from "../checks.ts";
import { type Press, RehearsalMessage } from "./message.ts";
import {
  describeResult,
  type Finding,
  failed,
  held,
  type Rehearsal,
  tryBoard,
  tryPace,
  tryPicture,
  tryProbe,
  tryVoice,
} from "./trials.ts";

const START_PATIENCE = 2 * MINUTE;
const INVITATION =
  "### Tiletone's rehearsal\nIt takes about three minutes, and deletes its messages afterwards. " +
  "To try the sound too, join a voice channel of this server first.";

export interface RehearsalParts extends SignedIn {
  channelId: string;
  clock: Clock;
  /** Ends the rehearsal early. It still cleans up, and reports what it has found. */
  signal: AbortSignal;
  print(line: string): void;
  /** By default it sleeps on `clock`. */
  pause?(ms: number): Promise<void>;
}

/** Tries on Discord itself what only Discord can show. It touches no database, and uploads no emoji. */
export async function rehearse(parts: RehearsalParts): Promise<Finding[]> {
  const { settings, http, rest, application, channelId, clock, signal, print } = parts;
  const games = GAME_COMMANDS.map(({ game }) => game);
  const sets = nameSets(games);
  const ids =
    settings.ART === "on"
      ? await askDiscord(rest, () => fetchEmojiIds(rest, application.id))
      : new Map<string, string>();
  const art = new UploadedArt();
  art.update(sets, ids);
  const channel = (await askDiscord(rest, () => rest.get(Routes.channel(channelId)))) as APIChannel;
  const guildId = ("guild_id" in channel && channel.guild_id) || null;
  const info = await askDiscord(rest, fetchGatewayInfo);
  const count = settings.SHARD_COUNT ?? info.shards;
  const shards = { count, ids: [findShard(guildId, allShards(count))] };
  await checkCanLogIn(info, shards);

  const log = createLog("silent", http.credentials.token);
  const gateway = new Gateway(http, shards, clock, log);
  const message = new RehearsalMessage(http, gateway, channelId);
  const findings: Finding[] = [];
  const note = (...found: Finding[]): void => {
    findings.push(...found);
    for (const { name, outcome } of found) print(`      ${name}: ${outcome.toLowerCase()}`);
  };
  try {
    await askDiscord(rest, () => gateway.connect());
    print("      Press Begin in that channel. To try the sound too, join a voice channel first.");
    const press = await waitForBegin(message, signal);
    note(describePress(press, clock));
    if (press.answer.type !== "accepted") return findings;
    const { member, user } = press.payload;
    const rehearsal: Rehearsal = {
      message,
      gateway,
      art,
      t: new Languages().of(),
      clock,
      log,
      operator: { guildId, userId: (member?.user ?? user)?.id ?? "" },
      pause: parts.pause ?? ((ms) => sleep(clock, ms, signal)),
      signal,
    };
    note(await tryProbe(rehearsal));
    const progress = measureProgress(sets, ids);
    const outcome = progress.incomplete.length === 0 ? "held" : "skipped";
    note({
      name: "Art",
      outcome,
      detail: settings.ART === "on" ? describeProgress(progress) : "ART is off",
    });
    for (const game of games) note(await tryBoard(rehearsal, game));
    note(...(await tryPicture(rehearsal)));
    note(await tryVoice(rehearsal));
    // Last, since a limit that it meets would hold up every later edit.
    note(await tryPace(rehearsal));
  } catch (error) {
    if (!signal.aborted) throw error;
    note({ name: "The rest", outcome: "skipped", detail: "the rehearsal was interrupted" });
  } finally {
    const left = (await message.delete()).find(({ type }) => type !== "accepted");
    if (left) note(failed("Cleaning up", `delete its messages by hand: ${describeResult(left)}`));
    await gateway.close();
  }
  return findings;
}

async function waitForBegin(message: RehearsalMessage, signal: AbortSignal): Promise<Press> {
  const patience = AbortSignal.any([signal, AbortSignal.timeout(START_PATIENCE)]);
  const press = await message.ask(INVITATION, ["Begin"], patience);
  if (!press) {
    throw new OperatorError(
      "No press of Begin arrived. If you did press it, clear the Interactions Endpoint URL on the " +
        "General Information page of the Developer Portal.",
    );
  }
  if (!("type" in press)) return press;
  throw new OperatorError(
    `Nothing could be posted there: ${describeResult(press)}. The bot needs Send Messages.`,
  );
}

function describePress({ payload, answer, answerMs }: Press, clock: Clock): Finding {
  if (answer.type !== "accepted") return failed("Button", describeResult(answer));
  const age = Math.round(clock.now() - answerMs - timeOfId(payload.id));
  const detail = `it was ${age} ms old by this host's clock, and its answer took ${Math.round(answerMs)} ms`;
  return held("Button", detail);
}

/** Discord's own words may quote an id, a mention or a network address, so those are taken out. */
export function formatReport(findings: readonly Finding[]): string {
  const heading = `Tiletone ${version} rehearsal, on Node ${process.versions.node} (${process.platform} ${process.arch})`;
  const lines = findings.map(
    ({ name, outcome, detail }) => `${outcome.padEnd(8)}${name}: ${detail}.`,
  );
  const body = lines.join("\n").replace(/\d{17,}|\b\d+(\.\d+){3}\b/g, "[hidden]");
  return ["```text", heading, body, "```"].join("\n");
}
