import { existsSync } from "node:fs";
import { explain } from "../../adapters/store/connection.ts";
import { formatOf } from "../../adapters/store/format.ts";
import { checkWritable, sqliteFile } from "../../adapters/store/sqlite.ts";
import { openToRead } from "../../adapters/store/store.ts";
import type { Settings } from "../../app/settings.ts";

export async function checkDatabase({ DATA_DIR, DATABASE_URL }: Settings): Promise<string> {
  if (!DATABASE_URL) {
    const file = sqliteFile(DATA_DIR);
    checkWritable(file);
    if (!existsSync(file)) return `${file} will be made at the first start`;
  }
  const connection = await openToRead({ dataDir: DATA_DIR, databaseUrl: DATABASE_URL });
  const { pending } = await connection
    .checkWritable()
    .then(() => formatOf(connection))
    .catch((error) => explain(error, connection.name))
    .finally(() => connection.close());
  return `${connection.name} ${pending.length > 0 ? "will be migrated at the next start" : "is up to date"}`;
}
