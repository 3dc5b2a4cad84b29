import type { ColumnDataType, CreateTableBuilder, Kysely } from "kysely";

/** A type with "?" after it may be null. */
type Columns = Record<string, "text" | "text?" | "integer" | "integer?" | "bigint" | "bigint?">;

export interface Builders {
  table(name: string, primaryKey: string[], columns: Columns): Promise<void>;
  index(table: string, columns: string[], unique?: boolean): Promise<void>;
}

export function buildersFor(db: Kysely<unknown>): Builders {
  const table = (name: string, primaryKey: string[], columns: Columns): Promise<void> => {
    let builder: CreateTableBuilder<string, string> = db.schema.createTable(name);
    for (const [column, type] of Object.entries(columns)) {
      const dataType = type.replace("?", "") as ColumnDataType;
      builder = builder.addColumn(column, dataType, (it) =>
        type === dataType ? it.notNull() : it,
      );
    }
    return builder.addPrimaryKeyConstraint(`${name}_pk`, primaryKey).execute();
  };
  const index = (name: string, columns: string[], unique = false): Promise<void> => {
    const builder = db.schema.createIndex(`${name}_by_${columns.join("_")}`).on(name);
    return (unique ? builder.unique() : builder).columns(columns).execute();
  };

  return { table, index };
}
