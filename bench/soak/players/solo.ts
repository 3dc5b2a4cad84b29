import type { Message, OptionValue } from "../../../playground/discord/index.ts";
import { LEVELS } from "../../../src/features/journey/levels.ts";
import { LOAD_LAST, load, playOn } from "./hands.ts";
import type { Visitor } from "./visitor.ts";

export const GAMES = ["memory", "match3", "simon", "concentration"] as const;
export type GameName = (typeof GAMES)[number];

const PERCENT = {
  daily: 10,
  journey: 10,
  firstLevel: 50,
  private: 30,
  wander: 3,
  newGame: 30,
  again: 30,
  travelOn: 80,
  stay: 10,
};
/** Every so many players begin with the journey, so that even a short run has some of it. */
const OPENS_WITH_JOURNEY = 5;
const WAYS_ON = ["Next level", "Try again", "Skip"];
/** How many looks at the board a player takes before they give a game up. */
const PATIENCE = [10, 60] as const;
/** How many more they take after closing time, if they came to finish. Even a short run then has stars. */
const OVERTIME = 35;
export const ALL_OVER =
  /That (game|duel) is over|You have had today's|You have finished|your attempt is not used/;

/** Plays the four games in turn, from the one at `first`, until closing time. */
export async function playAlone(visitor: Visitor, first: number): Promise<void> {
  const { luck } = visitor;
  for (let sitting = first; !visitor.closing; sitting++) {
    const game = GAMES[sitting % GAMES.length] as GameName;
    const opens = sitting === first;
    if (opens ? first % OPENS_WITH_JOURNEY === 0 : luck.chance(PERCENT.journey))
      await playJourney(visitor, opens || luck.chance(PERCENT.firstLevel));
    else if (!opens && luck.chance(PERCENT.daily)) await sit(visitor, "daily", { game });
    else await sit(visitor, game, optionsFor(visitor, game));
  }
}

/** Plays the four dailies to their ends, from the one at `first`, and then the journey. */
export async function playLevels(visitor: Visitor, first: number): Promise<void> {
  for (let sitting = first; !visitor.closing; sitting++) {
    const game = GAMES[sitting % GAMES.length] as GameName;
    if (sitting < first + GAMES.length) await sit(visitor, "daily", { game }, true);
    else await playJourney(visitor, visitor.luck.chance(PERCENT.firstLevel));
  }
}

/** A level that the player has not reached can be played, but keeps no stars. */
function playJourney(visitor: Visitor, fromTheStart: boolean): Promise<void> {
  const { game, number } = visitor.luck.pick(fromTheStart ? LEVELS.slice(0, 1) : LEVELS);
  return sit(visitor, game, { level: number }, fromTheStart);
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
  stays = false,
): Promise<void> {
  const { luck, venue } = visitor;
  // Some stay to the very end, which in Gemfall is when its three minutes are up.
  let patience =
    stays || luck.chance(PERCENT.stay) ? Number.POSITIVE_INFINITY : luck.between(...PATIENCE);
  let overtime = stays ? OVERTIME : 0;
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
      const waysOn = WAYS_ON.flatMap((name) => usable?.button(name) ?? []);
      const inJourney = waysOn.length > 0;
      const again = inJourney
        ? luck.pick(waysOn)
        : (usable?.button("Play again") ?? usable?.button("Start"));
      if (!again || closing || !luck.chance(inJourney ? PERCENT.travelOn : PERCENT.again)) return;
      patience = luck.between(...PATIENCE);
      await visitor.type(again.customId, visitor.name);
    } else if (!usable || (!closing && luck.chance(PERCENT.wander))) {
      await visitor.command(command, options);
    } else if (playing) {
      if (usable.private) venue.report.count("played: looks at a private board");
      await playOn(visitor, playing, closing ? --overtime < 0 : --patience < 0);
    } else await passMenu(visitor, usable);
  }
  venue.report.fail("stuck", `${visitor.name} could not end /${command}: ${visitor.board?.text}`);
}

async function passMenu(visitor: Visitor, menu: Message): Promise<void> {
  const { luck, name, venue } = visitor;
  const level = menu.buttons.find(({ label }) => /^Level \d+$/.test(label));
  if (menu.button("Continue")) {
    const anew = menu.button("New game") && !visitor.closing && luck.chance(PERCENT.newGame);
    const choice = anew ? "New game" : "Continue";
    const { answered } = await visitor.type(choice, name);
    if (answered) venue.report.count(`played: ${choice}`);
  } else if (menu.button("Play")) await visitor.type("Play", name);
  else if (menu.button("Start")) await visitor.tap("Start");
  else if (level) await visitor.tap(level.customId);
  else visitor.board = undefined;
}
