import { exec } from "node:child_process";
import { existsSync } from "node:fs";
import { mkdir, rm, writeFile } from "node:fs/promises";
import { join } from "node:path";
import { promisify } from "node:util";
import { OperatorError } from "../../src/lib/operator-error.ts";

/** Ignored by git, and inside the project, so that Gamecord finds the project's discord.js. */
const GAMECORD_FOLDER = join(import.meta.dirname, "..", ".gamecord");
const PACKAGE = "discord-gamecord@4.4.4";
const INSTALL = `npm install ${PACKAGE} --prefix . --no-save --ignore-scripts --no-audit --no-fund`;

export async function installGamecord(progress: (line: string) => void): Promise<void> {
  const done = join(GAMECORD_FOLDER, `${PACKAGE}.installed`);
  if (existsSync(done)) return;
  progress(`installing ${PACKAGE} into bench/.gamecord`);
  await mkdir(GAMECORD_FOLDER, { recursive: true });
  try {
    await promisify(exec)(INSTALL, { cwd: GAMECORD_FOLDER });
  } catch (error) {
    const { stderr = "" } = error as { stderr?: string };
    throw new OperatorError(`npm could not install ${PACKAGE}. ${stderr.split("\n")[0]}`);
  }
  // Without a copy of its own, it runs on the same discord.js as the other two bots.
  await rm(join(GAMECORD_FOLDER, "node_modules", "discord.js"), { recursive: true, force: true });
  await writeFile(done, "");
}
