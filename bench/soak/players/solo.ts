import type { Message, OptionValue } from "../../../playground/discord/index.ts";
import { LOAD_LAST, load, playOn } from "./hands.ts";
import type { Visitor } from "./visitor.ts";

export const GAMES = ["memory", "match3", "simon", "concentration"] as const;
export type GameName = (typeof GAMES)[number];

const PERCENT = { daily: 20, private: 30, wander: 3, newGame: 30, again: 30, stay: 10 };
/** Every so many players begin with a daily, so that even a short run has some. */
const OPENS_WITH_DAILY = 5;
/** How many looks at the board a player takes before they give a game up. */
const PATIENCE = [10, 60] as const;
export const ALL_OVER =
  /That (game|duel) is over|You have had today's|You have finished|your attempt is not used/;

/** Plays the four games in turn, from the one at `first`, until closing time. */
export async function playAlone(visitor: Visitor, first: number): Promise<void> {
  const { luck } = visitor;
  for (let sitting = first; !visitor.closing; sitting++) {
    const game = GAMES[sitting % GAMES.length] as GameName;
    const wantsDaily =
      sitting === first ? first % OPENS_WITH_DAILY === 0 : luck.chance(PERCENT.daily);
    await sit(
      visitor,
      wantsDaily ? "daily" : game,
      wantsDaily ? { game } : optionsFor(visitor, game),
    );
  }
}

function optionsFor({ luck }: Visitor, game: GameName): Record<string, OptionValue> {
  const own = {
    memory: { mode: luck.pick(["classic", "nine-tiles", "full"]) },
    match3: { kinds: luck.between(5, 8), mode: luck.pick(["timed", "timed", "puzzle", "clear"]) },
    simon: { style: luck.pick(["lights", "strip"]) },
    concentration: {},
  };
  return { ...own[game], private: luck.chance(PERCENT.private) };
}

/** One game, from the command to its end, by whatever way back is left after each mishap. */
async function sit(
  visitor: Visitor,
  command: string,
  options: Record<string, OptionValue>,
): Promise<void> {
  const { luck, venue } = visitor;
  // Some stay to the very end, which in Gemfall is when its three minutes are up.
  let patience = luck.chance(PERCENT.stay) ? Number.POSITIVE_INFINITY : luck.between(...PATIENCE);
  visitor.turnTo(undefined);

  while (venue.hours !== "closed") {
    await visitor.think();
    const { board, playing, loading, closing } = visitor;
    const usable = board && !board.deleted && board.buttons.length > 0 ? board : undefined;
    if (loading) {
      const canLoad = usable?.button("Load") ?? usable?.button(LOAD_LAST);
      await (canLoad ? load(visitor) : visitor.command(command, options));
    } else if (visitor.hasLeft) return;
    else if (ALL_OVER.test(visitor.told) || ALL_OVER.test(board?.text ?? "")) return;
    else if (playing?.sight.ended) {
      const again = usable?.button("Play again") ?? usable?.button("Start");
      if (!again || closing || !luck.chance(PERCENT.again)) return;
      patience = luck.between(...PATIENCE);
      await visitor.type(again.customId, visitor.name);
    } else if (!usable || (!closing && luck.chance(PERCENT.wander))) {
      await visitor.command(command, options);
    } else if (playing) {
      if (usable.private) venue.report.count("played: looks at a private board");
      await playOn(visitor, playing, closing || --patience < 0);
    } else await passMenu(visitor, usable);
  }
  venue.report.fail("stuck", `${visitor.name} could not end /${command}: ${visitor.board?.text}`);
}

async function passMenu(visitor: Visitor, menu: Message): Promise<void> {
  const { luck, name, venue } = visitor;
  if (menu.button("Continue")) {
    const anew = menu.button("New game") && !visitor.closing && luck.chance(PERCENT.newGame);
    const choice = anew ? "New game" : "Continue";
    const { answered } = await visitor.type(choice, name);
    if (answered) venue.report.count(`played: ${choice}`);
  } else if (menu.button("Play")) await visitor.type("Play", name);
  else if (menu.button("Start")) await visitor.tap("Start");
  else visitor.board = undefined;
}
