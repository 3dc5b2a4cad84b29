import { createHash } from "node:crypto";
import * as fs from "node:fs";
import { createRequire } from "node:module";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { pathToFileURL } from "node:url";

const require = createRequire(import.meta.url);

const ROOT = join(import.meta.dirname, "..");
/** A change to any of these makes a new bundle. package.json pins every package's version. */
const SOURCE_FOLDERS = ["bin", "commands", "locales", "playground", "src"];
const SOURCE_FILES = ["package.json", "tsconfig.json"];
/** These have many small modules, which load faster and take less memory as one. */
const BUNDLED_PACKAGES = ["intl-messageformat", "kysely", "pure-rand", "zod"];
const BUNDLE_NAME = "bundle.cjs";
const KEEP_BUNDLES_MS = 24 * 60 * 60 * 1000;

/**
 * Runs a TypeScript file, given by its path from the package's root, as one cached bundle. It is
 * synchronous, so that no signal and no message from a parent comes before the code that listens.
 */
export function launch(entry) {
  const bundle = findOrBuildBundle(entry);
  process.setSourceMapsEnabled(true);
  require(bundle);
}

function findOrBuildBundle(entry) {
  try {
    const cache = openCache();
    const folder = join(cache, hashSources(entry));
    if (!fs.existsSync(join(folder, BUNDLE_NAME))) addToCache(entry, cache, folder);
    return join(folder, BUNDLE_NAME);
  } catch (error) {
    // esbuild has already printed its own errors.
    if (error.errors) process.exit(1);
    if (!error.path?.startsWith(tmpdir())) throw error;
    console.error(`${tmpdir()} cannot be written (${error.code}). Set TMPDIR to another folder.`);
    process.exit(1);
  }
}

/** The code folder may be read-only, so the cache is a private folder among the temporary files. */
function openCache() {
  const user = process.getuid?.();
  const cache = join(tmpdir(), `tiletone-cache-${user ?? "user"}`);
  if (!fs.lstatSync(cache, { throwIfNoEntry: false })) {
    fs.mkdirSync(cache, { recursive: true, mode: 0o700 });
  }
  const stats = fs.lstatSync(cache);
  // Windows has no user ids, and gives each user a temporary folder of their own.
  if (user === undefined) return cache;
  if (stats.isDirectory() && stats.uid === user && (stats.mode & 0o077) === 0) return cache;
  // Another user could have put code there. A folder with a new name is safe.
  const forThisRun = fs.mkdtempSync(`${cache}-`);
  process.on("exit", () => fs.rmSync(forThisRun, { recursive: true, force: true }));
  return forThisRun;
}

function hashSources(entry) {
  const files = SOURCE_FOLDERS.flatMap((folder) =>
    fs
      .readdirSync(join(ROOT, folder), { recursive: true, withFileTypes: true })
      .filter((file) => file.isFile())
      .map((file) => join(file.parentPath, file.name)),
  );
  const hash = createHash("sha256").update(process.version);
  // The paths are absolute, because a bundle refers to the folder that it was built from.
  for (const file of [...files, ...[...SOURCE_FILES, entry].map((name) => join(ROOT, name))]) {
    hash.update(`${file}\0`).update(fs.readFileSync(file));
  }
  return hash.digest("hex");
}

/** The bundle is renamed into place, so that a process never loads half of one. */
function addToCache(entry, cache, folder) {
  for (const old of fs.readdirSync(cache).map((name) => join(cache, name))) {
    const builtAt = fs.statSync(old, { throwIfNoEntry: false })?.mtimeMs;
    if (builtAt < Date.now() - KEEP_BUNDLES_MS) fs.rmSync(old, { recursive: true, force: true });
  }
  const unfinished = fs.mkdtempSync(`${folder}-`);
  try {
    build(entry, join(fs.realpathSync(unfinished), BUNDLE_NAME));
    fs.mkdirSync(folder, { recursive: true });
    for (const name of [`${BUNDLE_NAME}.map`, BUNDLE_NAME]) {
      fs.renameSync(join(unfinished, name), join(folder, name));
    }
  } finally {
    fs.rmSync(unfinished, { recursive: true });
  }
}

function build(entry, outfile) {
  const esbuild = require("esbuild");
  const { dependencies } = require("../package.json");
  // Only this module reads `import.meta`. It finds the package's files for all the others.
  const packageModule = JSON.stringify(pathToFileURL(join(ROOT, "src/lib/package.ts")));
  esbuild.buildSync({
    entryPoints: [entry],
    absWorkingDir: ROOT,
    outfile,
    bundle: true,
    external: Object.keys(dependencies).filter((name) => !BUNDLED_PACKAGES.includes(name)),
    platform: "node",
    format: "cjs",
    target: `node${process.versions.node}`,
    tsconfig: "tsconfig.json",
    // The bundle lies far from node_modules, so it needs a `require` that starts in the package.
    banner: { js: `"use strict"; require = require("module").createRequire(${packageModule});` },
    supported: { "dynamic-import": false },
    define: { "import.meta.url": packageModule },
    // It drops the comments, in which one character outside ASCII doubles the text's memory.
    minifyWhitespace: true,
    sourcemap: true,
    sourcesContent: false,
  });
  void esbuild.stop();
}
