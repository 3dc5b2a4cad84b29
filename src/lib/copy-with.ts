/**
 * The same as `{ ...base, ...changes }`, for the code that runs at every click. Where such a spread
 * adds a field, Node 20 gives each copy a hidden class of its own, which slows all who read it.
 */
export function copyWith<T extends object>(base: T, changes: NoInfer<Partial<T>>): T {
  return Object.assign({}, base, changes);
}
