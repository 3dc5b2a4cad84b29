const DISCORD_EPOCH = 1_420_070_400_000;
const TIME_SHIFT = 22n;
const SERIAL_RANGE = 2 ** 22;
/** A day in 2019, and a multiple of every shard count up to 16. */
const STABLE_ORIGIN = 720_720 * 200_000;

export function snowflakeTime(id: string): number {
  return Number(BigInt(id) >> TIME_SHIFT) + DISCORD_EPOCH;
}

/** Events with no guild reach shard 0. */
export function shardOf(guildId: string | undefined, shardCount: number): number {
  if (guildId === undefined || shardCount === 1) return 0;
  return Number((BigInt(guildId) >> TIME_SHIFT) % BigInt(shardCount));
}

function compose(sinceEpoch: number, serial: number): string {
  return String((BigInt(Math.floor(sinceEpoch)) << TIME_SHIFT) + BigInt(serial % SERIAL_RANGE));
}

export class Snowflakes {
  #serial = 0;
  #stable = 0;
  #guilds = 0;

  at(time: number): string {
    return compose(time - DISCORD_EPOCH, this.#serial++);
  }

  /**
   * Makes an id that is the same in every run, so that stored scores keep their owner after a
   * restart.
   */
  stable(): string {
    return compose(STABLE_ORIGIN, ++this.#stable);
  }

  /** Makes a stable guild id. Guild n, counted from 0, falls on shard n modulo the shard count. */
  guild(): string {
    return compose(STABLE_ORIGIN + this.#guilds++, 0);
  }
}
