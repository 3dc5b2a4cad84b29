import { setTimeout as delay } from "node:timers/promises";
import type { Guild, LocalDiscord } from "../../../playground/discord/index.ts";
import type { Venue } from "./visitor.ts";

const EVERY_MS = 250;
/** Enough that keeping a kilobyte for each would fail even the short run. */
const VOICE_VISITORS = 25;

/**
 * People and servers that come once and never again, until closing time. The regular players cannot
 * show a cache that grows with each new face.
 */
export async function passBy(discord: LocalDiscord, venue: Venue): Promise<void> {
  const square = discord.addGuild("Square");
  const hall = square.addVoiceChannel("Hall");
  let passing: Guild | undefined;
  for (let round = 0; venue.hours === "open"; round++) {
    for (let number = 0; number < VOICE_VISITORS; number++) {
      const visitor = square.addPlayer(`Passer${round}x${number}`);
      visitor.joinVoice(hall);
      visitor.leaveVoice();
      visitor.leaveGuild();
    }
    venue.report.count("passed by: voice visitors", VOICE_VISITORS);

    passing?.removeBot();
    passing = discord.addGuild(`Passing ${round}`);
    venue.report.count("passed by: servers");

    void passing.addPlayer(`Stranger${round}`).inBotDm().command("help");
    venue.report.count("passed by: DMs");
    await delay(EVERY_MS);
  }
}
