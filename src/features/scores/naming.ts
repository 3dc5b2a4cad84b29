import type { Interaction } from "../../adapters/discord/request.ts";
import { claimName, findName, renameScores } from "../../adapters/store/names.ts";
import type { GameHandler } from "../../engine/game-command.ts";
import { surfaceOf } from "../../engine/session.ts";
import { soloKey, startSolo, unfinishedOffer } from "../../engine/solo.ts";
import { concentration } from "../../games/concentration/index.ts";
import type { Links } from "../../games/game.ts";
import { checkName, MAX_NAME_CHARACTERS, MAX_NAME_UNITS, shortenName } from "../../lib/names.ts";
import { button, row, text } from "../../ui/blocks.ts";
import { plain } from "../../ui/text.ts";

/** The handler that the name modal is submitted to. */
export const NAMED = "named";

/** An unfinished game is brought up first, so that nobody is asked their name twice. */
export const play: GameHandler = async (interaction, app, visit) => {
  const offer = await unfinishedOffer(interaction, app, concentration, visit.options);
  return offer.length > 0 ? surfaceOf(interaction).send(offer) : askName(interaction, app, visit);
};

export const askName: GameHandler = async (interaction, { store }, { links }) => {
  const last = await findName(store.db, interaction.scope, interaction.player.id);
  return interaction.ask(links.to(NAMED), {
    title: concentration.title,
    label: "Your name",
    description: `1 to ${MAX_NAME_CHARACTERS} characters. A new name keeps your scores.`,
    value: last?.name ?? (shortenName(interaction.player.name) || undefined),
    maxLength: MAX_NAME_UNITS,
  });
};

export const startNamed: GameHandler = async (interaction, app, { links, ...start }) => {
  const checked = checkName(interaction.typed ?? "");
  if ("fault" in checked) return refuseName(interaction, links, `That name ${checked.fault}.`);
  const { name } = checked;
  const { id } = interaction.player;
  const begin = () =>
    startSolo(interaction, app, concentration, { ...start, player: { id, name } });
  const current = await app.sessions.find("key", soloKey(concentration, interaction));
  // A game begun while the modal was open is offered instead, and keeps its name.
  if (current && current.id !== start.sessionId) return begin();

  const claim = { scope: interaction.scope, player: id, name };
  if ((await app.store.transact((db) => claimName(db, claim))) === "taken") {
    return refuseName(interaction, links, `“${plain(name)}” is another player's name here.`);
  }
  await begin();
  // The game that was given up has just been recorded under its old name.
  if (current) await app.store.transact((db) => renameScores(db, claim));
};

/** A modal cannot answer a modal, so asking again takes a button. */
function refuseName(interaction: Interaction, links: Links, cause: string): Promise<unknown> {
  const again = button(links.start, { label: "Try again", colour: "blue" });
  return interaction.reply([text(cause), row(again)], { private: true });
}
