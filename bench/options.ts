import { Command, InvalidArgumentError, Option } from "commander";

export interface Options {
  only?: string[];
  quick?: boolean;
  json?: boolean;
  from?: string[];
  chart?: string;
  docs?: string;
  profile?: string;
  postgres?: string;
}

export function benchCommand(measures: readonly string[]): Command {
  const chosen = (list: string): string[] => {
    const names = list.split(",").map((name) => name.trim());
    const unknown = names.find((name) => !measures.includes(name));
    if (unknown === undefined) return names;
    throw new InvalidArgumentError(`"${unknown}" is not one of ${measures.join(", ")}.`);
  };
  return new Command("npm run bench --")
    .description("Measures Tiletone, a bare discord.js bot and Gamecord against a local Discord.")
    .option("--only <measures>", `with commas between: ${measures.join(", ")}`, chosen)
    .option("--quick", "a short smoke run, whose figures are not to be quoted")
    .option("--json", "print JSON in place of the table")
    .addOption(
      new Option("--from <files...>", "join runs saved with --json, and measure nothing").conflicts(
        ["only", "quick", "profile", "postgres"],
      ),
    )
    .option("--chart <file>", "also draw the run as an SVG")
    .option("--docs <file>", "also write the results between the marks in a page of the docs")
    .option("--profile <folder>", "write V8 CPU profiles during the cpu measure")
    .option(
      "--postgres <url>",
      "an empty database to write to, for the postgres and upgrade measures",
    )
    .hook("preAction", (command) => {
      const { only = measures, profile, postgres } = command.opts<Options>();
      const needs = (option: string, measure: string, other = measure): void => {
        if (only.includes(measure) || only.includes(other)) return;
        command.error(`error: --${option} needs the ${measure} measure, which --only leaves out`);
      };
      if (profile !== undefined) needs("profile", "cpu");
      if (postgres !== undefined) needs("postgres", "postgres", "upgrade");
    });
}
