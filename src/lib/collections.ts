export function chunks<T>(items: readonly T[], size: number): T[][] {
  const parts: T[][] = [];
  for (let start = 0; start < items.length; start += size)
    parts.push(items.slice(start, start + size));
  return parts;
}

export const sum = (numbers: readonly number[]): number =>
  numbers.reduce((total, it) => total + it, 0);

export const mean = (numbers: readonly number[]): number => sum(numbers) / numbers.length;

/**
 * The same as `{ ...base, ...changes }`, for the code that runs at every click. Where such a spread
 * adds a field, Node 20 gives each copy a hidden class of its own, which slows all who read it.
 */
export function copyWith<T extends object>(base: T, changes: NoInfer<Partial<T>>): T {
  return Object.assign({}, base, changes);
}
