import type { LocalDiscord, Message } from "../../../playground/discord/index.ts";
import { luckFor } from "../luck.ts";
import { playDuels } from "./duels.ts";
import { PartyGroup } from "./parties.ts";
import { playAlone, playLevels } from "./solo.ts";
import { type Venue, Visitor } from "./visitor.ts";

/** How many of a server's players do each thing. They take these parts in this order. */
const PARTS = { duels: 4, alone: 6, levels: 2, parties: 3 };
const PLAYERS_A_SERVER = Object.values(PARTS).reduce((sum, count) => sum + count);
const EXTRA_CHANNELS = ["games", "more-games"];
/** Both ends of a call cost the machine far more than a player does. */
const SERVERS_WITH_VOICE = 4;

/** Everyone who plays, spread over servers. */
export class Crowd {
  readonly #servers: Visitor[][] = [];

  constructor(discord: LocalDiscord, venue: Venue, size: number, seed: number) {
    for (let first = 0; first < size; first += PLAYERS_A_SERVER) {
      const guild = discord.addGuild(`Server ${this.#servers.length + 1}`);
      for (const name of EXTRA_CHANNELS) guild.addTextChannel(name);
      const length = Math.min(PLAYERS_A_SERVER, size - first);
      const walkOut = this.#servers.length % 2 === 1;
      const visitors = Array.from({ length }, (_, index) => {
        const name = `P${first + index + 1}`;
        return new Visitor(guild.addPlayer(name), guild, luckFor(seed, name), venue, walkOut);
      });
      const [listener, recluse] = visitors.slice(PARTS.duels + 2);
      if (this.#servers.length < SERVERS_WITH_VOICE)
        listener?.player.joinVoice(guild.addVoiceChannel("Lounge"));
      if (recluse) recluse.playsInDm = true;
      this.#servers.push(visitors);
    }
  }

  get boards(): Message[] {
    return this.#servers.flat().flatMap(({ board }) => board ?? []);
  }

  /** Settles once the venue has closed and everyone has stopped. */
  async play(): Promise<void> {
    const unplaced = this.#servers.map((visitors) => [...visitors]);
    const take = (count: number): Visitor[][] => unplaced.map((left) => left.splice(0, count));
    const duellists = take(PARTS.duels).flat();
    const alone = take(PARTS.alone).flat().map(playAlone);
    const levels = take(PARTS.levels).flat().map(playLevels);
    const parties = take(PARTS.parties).map((group, index) => new PartyGroup(group, index).play());
    const duels = duellists.map((host, index) => {
      const guest = duellists[index + 1];
      return index % 2 === 0 && guest ? playDuels([host, guest], index / 2) : undefined;
    });
    await Promise.all([...duels, ...alone, ...levels, ...parties]);
  }
}
