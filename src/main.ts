import { Command } from "commander";
import { loadSettings } from "./app/settings.ts";
import type { DoctorOptions } from "./cli/doctor.ts";
import { fail } from "./cli/exit.ts";
import { description, version } from "./lib/package.ts";

// Each command imports its own code, so that --help is quick and the bot loads nothing else.
const program = new Command("tiletone")
  .description(description)
  .version(version, "-v, --version")
  .showHelpAfterError("Run tiletone --help to see what there is.")
  .addHelpText(
    "after",
    "\nSettings come from the environment or from .env in the working folder; see .env.example.",
  );

program
  .command("start")
  .description("run the bot, or without DISCORD_TOKEN the playground (the default)")
  .option("--require-token", "make a missing DISCORD_TOKEN an error, as a service should")
  .action(async ({ requireToken }: { requireToken?: boolean }) =>
    (await import("./cli/start.ts")).start(loadSettings(), { needsToken: requireToken }),
  );

program
  .command("status")
  .description("say whether the bot is running and well, and exit with 1 if it is not")
  .action(async () => (await import("./cli/status.ts")).status(loadSettings()));

program
  .command("playground")
  .description("run the playground, even if DISCORD_TOKEN is set")
  .action(async () => (await import("./cli/start.ts")).runPlayground(loadSettings()));

program
  .command("doctor")
  .description("check the settings, the token, the commands, the database and voice")
  .option("--channel <ID>", "also post, edit and delete a message there, and report rate limits")
  .option("--rehearse <CHANNEL>", "also try the boards, Simon's pace, a picture and voice there")
  .action(async (options: DoctorOptions) => (await import("./cli/doctor.ts")).doctor(options));

program
  .command("backup")
  .description("write a consistent SQLite copy of the database, while games go on")
  .argument("<FILE>", "a file that does not exist yet")
  .action(async (file: string) => (await import("./cli/data.ts")).backup(loadSettings(), file));

program
  .command("restore")
  .description("put a backup in the database's place, and keep what it replaces")
  .argument("<FILE>", "a nightly backup, or a file made by tiletone backup")
  .action(async (file: string) => (await import("./cli/data.ts")).restore(loadSettings(), file));

program
  .command("copy")
  .description("copy the SQLite database into an empty PostgreSQL database")
  .requiredOption("--to <URL>", "such as postgres://user:password@host/database")
  .action(async ({ to }: { to: string }) =>
    (await import("./cli/data.ts")).copy(loadSettings(), to),
  );

// Not commander's default command, which would take a mistyped one for its argument.
const typed = process.argv.slice(2);
// The launcher's bundle is CommonJS, so nothing in src/ may await at the top level.
program.parseAsync(typed.length > 0 ? typed : ["start"], { from: "user" }).catch(fail);
