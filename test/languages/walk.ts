import {
  type APIMessageTopLevelComponent,
  ApplicationCommandOptionType,
} from "discord-api-types/v10";
import type { Message, Modal, Outcome, Player } from "../../playground/discord/index.ts";
import type { LocaleName } from "../../playground/discord/world/account.ts";
import { MINUTE } from "../../src/lib/clock.ts";
import { startWorld, type WorldOptions } from "../e2e/world.ts";
import { PAIRS_SCENES } from "./pairs-scenes.ts";
import { SCENES, type Scene } from "./scenes.ts";
import { Stage } from "./stage.ts";

/** One frame of a message, or a form. */
export interface Screen {
  title: string;
  messageId?: string;
  content?: string;
  components?: readonly APIMessageTopLevelComponent[];
  form?: Pick<Modal, "title" | "inputs">;
}

/** A button, or one option of a select. Its name is the same wherever it is drawn. */
interface Control {
  name: string;
  label: string;
  use(player: Player): Promise<Outcome>;
}

const MESSAGE_KINDS = ["replied", "updated", "deferred"];

/**
 * Plays every command with each of its choices, and every scene, in one language. From each screen
 * it goes on to use every button, select and form that it has not used yet.
 */
export async function walk(locale: LocaleName, options: WorldOptions = {}) {
  const world = await startWorld({ art: true, ...options });
  const screens: Screen[] = [];
  const stages = new Map<string | undefined, Stage>();
  const used = new Set<string>();
  world.discord.events.on("message", ({ id, channel, frame: { content, components } }) => {
    screens.push({
      title: stages.get(channel.guild?.id)?.title ?? "",
      messageId: id,
      content,
      components,
    });
  });

  const newStage = (title: string) => {
    const stage: Stage = new Stage(world, locale, title, (form) =>
      screens.push({ title: stage.title, form }),
    );
    stages.set(stage.guild.id, stage).set(undefined, stage);
    return stage;
  };

  /** A control may end the game, so each way on from a screen starts from the beginning. */
  const explore = async (title: string, scene: Scene, path: string[] = []): Promise<void> => {
    const stage = newStage(title);
    const later: string[][] = [];
    let message = await scene(stage);
    for (let depth = 0; message; depth++) {
      const controls = controlsOf(message);
      if (depth === path.length) {
        const names = [...new Set(controls.map(({ name }) => name))].filter((it) => !used.has(it));
        for (const name of names) used.add(name);
        later.push(...names.slice(1).map((name) => [...path, name]));
        path = [...path, ...names.slice(0, 1)];
      }
      const control = controls.find(({ name }) => name === path[depth]);
      if (!control) break;
      stage.title += ` → ${control.label}`;
      const player = stage.ann.in(message.channel);
      const outcome = await stage.answer(await control.use(player), "Ann", player);
      message = MESSAGE_KINDS.includes(outcome.kind) ? outcome.message : undefined;
    }
    for (const next of later) await explore(title, scene, next);
  };

  const { commands } = newStage("").ann;
  for (const [line, given] of commands.flatMap(waysToRun)) {
    const title = [`/${line}`, ...Object.entries(given).map((it) => it.join(":"))].join(" ");
    await explore(title, (stage) => stage.run(line, given));
  }
  for (const [title, scene] of Object.entries({ ...SCENES, ...PAIRS_SCENES }))
    await explore(title, scene);
  // Every clock that is still running runs out.
  await world.pass(6 * MINUTE);
  return { screens, commands };
}

interface CommandPart {
  name: string;
  type: number;
  required?: boolean;
  options?: readonly CommandPart[];
  choices?: readonly { value: string | number }[];
}

/** Those that need an option without choices are left to the scenes. */
function waysToRun({
  name,
  options = [],
}: CommandPart): [string, Record<string, string | number>][] {
  if (options[0]?.type === ApplicationCommandOptionType.Subcommand)
    return options.flatMap((it) => waysToRun({ ...it, name: `${name} ${it.name}` }));
  if (options.some(({ required }) => required)) return [];
  const choices = options.flatMap((it) =>
    (it.choices ?? []).map(({ value }) => ({ [it.name]: value })),
  );
  return [{}, ...choices].map((given) => [name, given]);
}

/** Ids, versions, dates and positions differ from one game to the next. */
const withoutIds = (id: string) =>
  id
    .split(/[:/]/)
    .filter((part) => /^[a-z][a-z-]*3?$/.test(part))
    .join(":");

function controlsOf(message: Message): Control[] {
  const buttons = message.buttons
    .filter(({ disabled, customId }) => customId && !disabled)
    .map(({ customId, label }) => ({
      name: `${withoutIds(customId)} ${label.length > 2 ? label.replace(/\d/g, "") : ""}`,
      label: label || (customId.split(":").at(-1) ?? ""),
      use: (player: Player) => player.click(message, customId),
    }));
  const options = message.selects
    .filter((select) => !picksLanguage(select))
    .flatMap(({ customId, options }) =>
      options.map(({ value, label }) => ({
        name: `${withoutIds(customId).split(":", 2)} ${withoutIds(value)}`,
        label,
        use: (player: Player) => player.select(message, value, customId),
      })),
    );
  return [...buttons, ...options];
}

export const picksLanguage = ({ placeholder = "" }: { placeholder?: string }) =>
  placeholder.startsWith("🌐");
