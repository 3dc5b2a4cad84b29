import type { APIMessageTopLevelComponent } from "discord-api-types/v10";
import { ComponentType } from "discord-api-types/v10";
import { isGuildSelect, optionsOf } from "../discord/driver/guild-selects.ts";
import type { Guild } from "../discord/index.ts";

/** The page draws one kind of select, so one of channels or roles is given its options here. */
export function withOptions<Block extends APIMessageTopLevelComponent>(
  block: Block,
  guild: Guild,
): Block {
  if (block.type === ComponentType.Container)
    return { ...block, components: block.components.map((inner) => withOptions(inner, guild)) };
  if (block.type !== ComponentType.ActionRow) return block;
  const components = block.components.map((control) =>
    isGuildSelect(control)
      ? { ...control, type: ComponentType.StringSelect, options: optionsOf(control, guild) }
      : control,
  );
  return { ...block, components };
}
