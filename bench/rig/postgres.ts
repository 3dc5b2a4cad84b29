import pg from "pg";
import { OperatorError } from "../../src/lib/operator-error.ts";

const CONNECT_PATIENCE_MS = 5000;
const TABLES = `select format('%I.%I', schemaname, tablename) as name from pg_tables
  where schemaname not in ('pg_catalog', 'information_schema')`;

async function connected<T>(url: string, work: (client: pg.Client) => Promise<T>): Promise<T> {
  const client = new pg.Client({
    connectionString: url,
    connectionTimeoutMillis: CONNECT_PATIENCE_MS,
  });
  try {
    await client.connect();
  } catch (error) {
    const { message, code } = error as NodeJS.ErrnoException;
    throw new OperatorError(`--postgres: cannot connect (${message || code}).`);
  }
  try {
    return await work(client);
  } finally {
    await client.end();
  }
}

async function tableNames(client: pg.Client): Promise<string[]> {
  return (await client.query<{ name: string }>(TABLES)).rows.map(({ name }) => name);
}

export async function checkEmpty(url: string): Promise<void> {
  if (!/^postgres(ql)?:\/\//.test(url)) {
    throw new OperatorError(
      "--postgres takes a URL such as postgres://user:password@localhost/bench.",
    );
  }
  const [table] = await connected(url, tableNames);
  if (table)
    throw new OperatorError(`--postgres needs an empty database, and this one holds ${table}.`);
}

/** Lends an empty database to `work`, and leaves it empty again. Refuses any other. */
export async function borrowDatabase<T>(url: string, work: () => Promise<T>): Promise<T> {
  await checkEmpty(url);
  try {
    return await work();
  } finally {
    await connected(url, async (client) => {
      for (const name of await tableNames(client)) await client.query(`drop table ${name} cascade`);
    });
  }
}
