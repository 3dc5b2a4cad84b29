import type { CommandDefinition, OptionDefinition } from "../../protocol.ts";

export const OptionType = {
  subcommand: 1,
  group: 2,
  integer: 4,
  boolean: 5,
  user: 6,
  number: 10,
  attachment: 11,
} as const;

/** Something that can be run: a command, or one subcommand, such as "scores import". */
export interface Runnable {
  path: string;
  description: string;
  options: readonly OptionDefinition[];
}

export function listRunnables(commands: readonly CommandDefinition[]): Runnable[] {
  return commands
    .flatMap((command) => flatten(command.name, command))
    .sort((one, other) => one.path.localeCompare(other.path));
}

function flatten(path: string, command: CommandDefinition): Runnable[] {
  const options = command.options ?? [];
  const branches = options.filter(
    ({ type }) => type === OptionType.subcommand || type === OptionType.group,
  );
  if (branches.length === 0) return [{ path, description: command.description, options }];
  return branches.flatMap((branch) => flatten(`${path} ${branch.name}`, branch));
}
