import { setOption } from "../../e2e/options.ts";
import { MEMORY, playToEnd, scoreGems } from "../../e2e/plays.ts";
import { pressPads } from "../../e2e/relaying.ts";
import { openPage } from "../../e2e/servers/server.ts";
import type { Recorder } from "./recorder.ts";

/** The screens that release 0.1.0 did not have. */
export async function laterScreens(recorder: Recorder) {
  const { world, notes } = recorder;
  const [host, guest, manager] = [false, false, true].map((it) => recorder.newPlayer(it));

  recorder.keep("play", (await guest.command("play")).message, guest);
  await setOption(guest, "narrow:on");
  recorder.keep("help", (await guest.command("help")).message, guest);

  const panel = recorder.keep("setup", await openPage(manager, "posts"), manager);
  await manager.select(panel, "#general");
  const post = world.guild.general.messages.find((it) => it.button("Play Memory"));
  recorder.keep("daily post", post, manager);

  const ended = await playToEnd(MEMORY, world, host);
  recorder.keep("review", (await host.click(ended, "Review")).message, host);

  const puzzle = (await host.command("match3", { mode: "puzzle" })).message;
  notes.puzzle = await scoreGems(world, host, recorder.keep("puzzle", puzzle, host));

  const party = (await host.command("party", { game: "memory" })).message;
  await guest.click(recorder.keep("party", party, host, guest), "Join");
}

/** The games that release 0.2.0 did not have. */
export async function levelsAndRelay(recorder: Recorder) {
  const [host, guest] = [recorder.newPlayer(), recorder.newPlayer()];
  const level = recorder.keep("level", (await host.command("memory", { level: 1 })).message, host);
  await host.click(level, "1");
  recorder.keep("clear", (await guest.command("match3", { mode: "clear" })).message, guest);

  const relay = (await host.command("simon", { mode: "relay" })).message;
  await guest.click(recorder.keep("relay", relay, host, guest), "Join");
  await host.click(relay, "Start");
  await pressPads(host, relay, "red");
}
