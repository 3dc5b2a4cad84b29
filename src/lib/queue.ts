/** Runs tasks one at a time for each key, and holds nothing for a key that is idle. */
export class KeyedQueue {
  private readonly tails = new Map<string, Promise<void>>();

  run<T>(key: string, task: () => Promise<T>): Promise<T> {
    const result = this.tails.get(key)?.then(task) ?? task();
    const release = (): void => {
      if (this.tails.get(key) === tail) this.tails.delete(key);
    };
    const tail = result.then(release, release);
    this.tails.set(key, tail);
    return result;
  }

  /** Holds every key while the task runs. Keys are taken in sorted order, which rules out deadlock. */
  runAll<T>(keys: readonly string[], task: () => Promise<T>): Promise<T> {
    const [first, ...rest] = [...new Set(keys)].sort();
    return first === undefined ? task() : this.run(first, () => this.runAll(rest, task));
  }

  get tasks(): Promise<void>[] {
    return [...this.tails.values()];
  }
}

/** A `FairQueue` has no room for the task. */
export class QueueFull extends Error {}

/** The last task of a full queue still ends within the 15 minutes for which its answer can be edited. */
const MAX_WAITING = 200;
const MAX_FOR_ONE_OWNER = 3;

/**
 * Runs heavy tasks one at a time, so that their memory never adds up. Groups take turns, so a crowd
 * in one group delays another's task by one turn only.
 */
export class FairQueue {
  private readonly groups = new Map<string, (() => void)[]>();
  /** The owner of each task that is waiting or running. */
  private readonly owners: string[] = [];

  async run<T>(group: string, owner: string, task: () => Promise<T>): Promise<T> {
    const { owners, groups } = this;
    const own = owners.filter((it) => it === owner).length;
    if (owners.length >= MAX_WAITING || own >= MAX_FOR_ONE_OWNER) throw new QueueFull();
    if (owners.push(owner) > 1)
      await new Promise<void>((start) => groups.set(group, [...(groups.get(group) ?? []), start]));
    try {
      return await task();
    } finally {
      owners.splice(owners.indexOf(owner), 1);
      this.startNext();
    }
  }

  private startNext(): void {
    const [first] = this.groups;
    if (!first) return;
    const [group, [start, ...rest]] = first;
    // A map keeps the order of insertion, so this sends the group to the back.
    this.groups.delete(group);
    if (rest.length > 0) this.groups.set(group, rest);
    start?.();
  }
}
