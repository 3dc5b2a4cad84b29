import type { LocalDiscord, Message } from "../../../playground/discord/index.ts";
import { luckFor } from "../luck.ts";
import { playDuels } from "./duels.ts";
import { playAlone } from "./solo.ts";
import { type Venue, Visitor } from "./visitor.ts";

const PLAYERS_A_SERVER = 10;
const EXTRA_CHANNELS = ["games", "more-games"];
/** Of each server's players, the first two pairs duel. */
const DUELLISTS_A_SERVER = 4;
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
      const [listener, recluse] = visitors.slice(DUELLISTS_A_SERVER + 2);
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
    const duellists = this.#servers.flatMap((all) => all.slice(0, DUELLISTS_A_SERVER));
    const loners = this.#servers.flatMap((all) => all.slice(DUELLISTS_A_SERVER));
    const duels = duellists.map((host, index) => {
      const guest = duellists[index + 1];
      return index % 2 === 0 && guest ? playDuels([host, guest], index / 2) : undefined;
    });
    await Promise.all([...duels, ...loners.map(playAlone)]);
  }
}
