import type { Interaction } from "../../adapters/discord/request.ts";
import { recordResult } from "../../adapters/store/results.ts";
import { listSaves } from "../../adapters/store/saves.ts";
import type { Db, SaveRow } from "../../adapters/store/schema.ts";
import type { App } from "../../app.ts";
import { recordEnding, resultRow } from "../../engine/ending.ts";
import { savesId } from "../../engine/links.ts";
import { runsElsewhere, type Session, type Surface, surfaceOf } from "../../engine/session.ts";
import { soloKey } from "../../engine/solo.ts";
import { keptAsSave, REPLACED } from "../../engine/text.ts";
import type { Game, Options, Player } from "../../games/game.ts";
import { type Block, button, row, text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";
import { saveSelects } from "./list.ts";
import { keepAsRecovered } from "./shelve.ts";

/** Opens the save that was picked, or else the latest that the player made, as their solo game. */
export function loadSave(interaction: Interaction, app: App, game: Game): Promise<unknown> {
  const { sessions, store } = app;
  const { player, values } = interaction;
  return sessions.oneAtATime(player.id, async () => {
    const saves = await listSaves(store.db, player.id, game.id);
    const latest = saves.find(({ kind }) => kind !== "recovered") ?? saves[0];
    const save = values.length > 0 ? saves.find(({ id }) => id === values[0]) : latest;
    if (!latest) return void interaction.tell("You have no saves. Press Save during a game.");
    if (!save) return void interaction.tell("That save is gone. Press Load to see the others.");

    const key = soloKey(game, interaction);
    const surface = surfaceOf(interaction);
    for (const [column, value] of [["key", key] as const, ["run", save.run] as const]) {
      const live = await sessions.find(column, value);
      if (live) await makeWay(app, live, saves, surface);
    }

    const now = await listSaves(store.db, player.id, game.id);
    const ahead = now.find(({ run, ranked }) => run === save.run && ranked && !save.ranked);
    const notes = [
      now.length > saves.length && "The game that you had open is kept as a recovered save.",
      ahead && `Playing on here also unranks **${plain(ahead.name)}**. Its score so far stands.`,
    ];
    const beneath = picker(game, save, now, notes);
    const saved = JSON.parse(save.options) as Options;
    await sessions.open(
      {
        game: game.id,
        slot: "solo",
        key,
        players: [player],
        options: { ...saved, private: String(surface.place.private) },
        home: save.home,
        run: save.run,
        practice: !save.ranked,
        save: save.id,
      },
      { state: JSON.parse(save.state) },
      { ...surface, send: (blocks) => surface.send([...blocks, ...beneath]) },
      ahead && ((db) => keepScore(db, app, game, ahead, player)),
    );
  });
}

/** Practice is about to outdate this save, so the score that it has earned is recorded now. */
function keepScore(db: Db, app: App, game: Game, save: SaveRow, player: Player): Promise<void> {
  const { result } = game.quit(JSON.parse(save.state));
  const run = {
    id: save.run,
    run: save.run,
    home: save.home,
    slot: "solo",
    players: [player],
  } as const;
  return recordResult(db, resultRow(game, run, result, app.clock.now()));
}

/**
 * A game that no save holds becomes a recovered save. One whose clock runs in another process cannot
 * be charged for its time, so it keeps its score instead.
 */
async function makeWay(
  app: App,
  live: Session,
  saves: readonly SaveRow[],
  next: Surface,
): Promise<void> {
  const { sessions, clock } = app;
  const game = sessions.gameOf(live);
  // Its clock is charged first, or Load would give back the time spent studying the board.
  await sessions.change(live.id, (session) => {
    const running = session.wait !== undefined && !sessions.stage.isInterrupted(session);
    return running ? game.recover?.(session.state, sessions.stage.elapsed(session)) : undefined;
  });
  const worthKeeping = (session: Session): boolean =>
    !saves.some(({ id }) => id === session.save) && !runsElsewhere(session, app.shards);
  const notice = worthKeeping(live) ? keptAsSave(live) : REPLACED;
  await sessions.remove(live.id, notice, next, async (db, session) => {
    if (session.ended) return;
    if (worthKeeping(session)) await keepAsRecovered(db, app, session);
    else if (runsElsewhere(session, app.shards) && !session.practice) {
      await recordEnding(db, game, session, game.quit(session.state).result, clock.now());
    }
  });
}

function picker(
  game: Game,
  loaded: SaveRow,
  saves: readonly SaveRow[],
  notes: (string | false | undefined)[],
): Block[] {
  const others = saves.filter(({ id }) => id !== loaded.id);
  const id = (name: string, ...ids: string[]) => savesId(name, game.id, loaded.player, ...ids);
  return [
    text(`-# Loaded: ${plain(loaded.name)}`, ...notes),
    ...saveSelects(game, others, "Load another save", (index) => id("load", String(index))),
    row(button(id("list"), { label: "Delete a save" })),
  ];
}
