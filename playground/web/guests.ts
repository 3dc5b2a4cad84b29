import type { Guild, Message, Player } from "../discord/index.ts";
import type { Outcome } from "./protocol.ts";

/** Adds simulated players to parties. Their accounts are made when first needed, and used again. */
export class Guests {
  readonly #accounts: Player[] = [];
  readonly #sent = new WeakMap<Message, number>();

  constructor(private readonly guild: Guild) {}

  async addTo(party: Message): Promise<Outcome> {
    const number = this.#sent.get(party) ?? 0;
    this.#sent.set(party, number + 1);
    this.#accounts[number] ??= this.guild.addPlayer(`🤖 Simulated ${number + 1}`, {
      username: `simulated${number + 1}`,
    });
    const player = this.#accounts[number].in(party.channel);
    // It reads the games' art, which the page does not otherwise need to load.
    const { Guest } = await import("../simulated/guest.ts");
    const guest = new Guest(player, party);
    const reason = await guest.join();
    if (reason) return { failed: true, reason };
    void guest.stay();
    return { failed: false };
  }
}
