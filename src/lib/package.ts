// The launcher runs a bundle, in which a module has no address of its own. So only this module
// uses `import.meta`, and every other one finds the package's files through it.
import { createRequire } from "node:module";
import { fileURLToPath } from "node:url";

const ROOT = new URL("../../", import.meta.url);

/** The address of a file that comes with Tiletone, such as "locales/en.json". */
export const packageUrl = (path: string): URL => new URL(path, ROOT);

export const packagePath = (path: string): string => fileURLToPath(packageUrl(path));

/** Loads or finds an installed package at run time. */
export const requireInstalled = createRequire(packageUrl("package.json"));

export const { version, description } = requireInstalled("./package.json") as {
  version: string;
  description: string;
};
