import { writeMeta } from "../db/meta.ts";
import type { App } from "../features/app.ts";

export type Health = Record<"gateway" | "database", "up" | "down">;

/** It writes, because a full disk or a stuck lock still lets the database be read. */
export async function checkHealth({ store, clock, gateway }: App): Promise<Health> {
  const written = store.write((db) => writeMeta(db, "health", String(clock.now())));
  return {
    gateway: gateway.isUp ? "up" : "down",
    database: await written.then(
      () => "up" as const,
      () => "down" as const,
    ),
  };
}
