import { sql } from "kysely";
import type { Player } from "../../playground/discord/index.ts";
import type { World } from "../e2e/world.ts";

/** The tables in which any of these texts appears, whatever tables the database has. */
export async function tablesHolding({ db }: World, ...texts: string[]) {
  const holding: string[] = [];
  for (const { name } of await db.introspection.getTables()) {
    const { rows } = await sql`select * from ${sql.table(name)}`.execute(db);
    const dump = JSON.stringify(rows).toLowerCase();
    if (texts.some((text) => dump.includes(text.toLowerCase()))) holding.push(name);
  }
  return holding.sort();
}

/** A game of Gemfall, paused and saved. */
export async function saveGemfall(player: Player) {
  const { message } = await player.command("match3");
  await player.click(message, "Start");
  await player.submit((await player.click(message, "Type")).modal, "save");
  return message;
}

export async function loadGemfall(player: Player) {
  const list = (await player.click((await player.command("match3")).message, "Load")).message;
  return (await player.click(list, "Load this save")).message;
}

export async function startDuel(game: string, challenger: Player, opponent: Player) {
  const { message } = await challenger.command(game, { opponent });
  await opponent.click(message, "Accept");
  return message;
}

export async function deleteData(player: Player) {
  const { message } = await player.command("privacy");
  await player.click(message, "Delete my data");
  await player.click(message, "Yes, delete");
  return message;
}
