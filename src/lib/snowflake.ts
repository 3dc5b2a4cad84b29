const DISCORD_EPOCH = 1_420_070_400_000;

/** When Discord made this id, by its own clock. */
export function timeOfId(id: string): number {
  return Number(BigInt(id) >> 22n) + DISCORD_EPOCH;
}
