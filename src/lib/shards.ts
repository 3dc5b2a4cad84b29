/** The part of Discord that this process serves. */
export interface Shards {
  count: number;
  ids: readonly number[];
}

/** Discord gives a server to shard `shardKey % count`, and everything outside servers to shard 0. */
export function shardKey(guildId: string | null): number {
  return guildId === null ? 0 : Number(BigInt(guildId) >> 22n);
}

export function findShard(guildId: string | null, { count }: Shards): number {
  return shardKey(guildId) % count;
}

export function serves(shards: Shards, guildId: string | null): boolean {
  return shards.ids.includes(findShard(guildId, shards));
}

/** Whether `outer` is sure to serve every server that `inner` serves. */
export function covers(outer: Shards, inner: Shards): boolean {
  if (outer.ids.length === outer.count) return true;
  return (
    inner.count % outer.count === 0 && inner.ids.every((id) => outer.ids.includes(id % outer.count))
  );
}

/** One of `shards` that can have a server in common with shard `id` of `count`, if any can. */
export function sharedShard(shards: Shards, count: number, id: number): number | undefined {
  const step = greatestCommonDivisor(shards.count, count);
  return shards.ids.find((own) => own % step === id % step);
}

function greatestCommonDivisor(a: number, b: number): number {
  return b === 0 ? a : greatestCommonDivisor(b, a % b);
}

export function allShards(count: number): Shards {
  return { count, ids: Array.from({ length: count }, (_, id) => id) };
}

/** Where scores count for someone who is not in a server. */
export const dmScope = (userId: string): string => `dm-${userId}`;
