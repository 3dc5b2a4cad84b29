/** The part of Discord that this process serves. */
export interface Shards {
  count: number;
  ids: readonly number[];
}

/** Discord gives a server to shard `shardKey % count`, and everything outside servers to shard 0. */
export function shardKey(guildId: string | null): number {
  return guildId === null ? 0 : Number(BigInt(guildId) >> 22n);
}
