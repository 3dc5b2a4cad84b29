import * as fs from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { tempFolder } from "../support/folder.ts";
import { tiletone } from "../support/program.ts";

const CACHE_NAME = `tiletone-cache-${process.getuid?.()}`;

/** The real launcher, with a small program to launch and a temporary folder of its own. */
function smallPackage() {
  const [root, TMPDIR] = [tempFolder(), tempFolder()];
  for (const name of ["bin", "package.json", "tsconfig.json"]) {
    fs.cpSync(name, join(root, name), { recursive: true });
  }
  for (const name of ["commands", "locales", "playground", "src"]) fs.mkdirSync(join(root, name));
  fs.symlinkSync(fs.realpathSync("node_modules"), join(root, "node_modules"));
  const write = (name: string, code: string) => fs.writeFileSync(join(root, "src", name), code);
  write("main.ts", 'import "./greeting.ts";');
  write("greeting.ts", 'console.log("one");');
  const cache = join(TMPDIR, CACHE_NAME);
  return {
    write,
    cache,
    TMPDIR,
    bundles: () => fs.readdirSync(cache).map((name) => join(cache, name, "bundle.cjs")),
    run: (env = { TMPDIR }) => tiletone([], { cwd: root, bin: join(root, "bin/tiletone.js"), env }),
  };
}

test("a second start uses the cached bundle, until any source changes", async () => {
  const { run, write, bundles, cache } = smallPackage();
  expect(await run()).toEqual({ status: 0, stdout: "one\n", stderr: "" });
  expect(fs.statSync(cache).mode & 0o777).toBe(0o700);
  fs.writeFileSync(bundles()[0], 'console.log("cached");');
  expect((await run()).stdout).toBe("cached\n");
  write("greeting.ts", 'console.log("two");');
  expect((await run()).stdout).toBe("two\n");
});

test("a new bundle removes those that are more than a day old", async () => {
  const { run, write, bundles } = smallPackage();
  await run();
  const [old] = bundles();
  fs.utimesSync(join(old, ".."), 0, 0);
  write("greeting.ts", 'console.log("two");');
  await run();
  expect(bundles()).toHaveLength(1);
  expect(bundles()).not.toContain(old);
});

test.each<[string, (cache: string) => void]>([
  ["others can write to", (cache) => fs.chmodSync(cache, 0o777)],
  [
    "is a link",
    (cache) => {
      const elsewhere = join(tempFolder(), "cache");
      fs.renameSync(cache, elsewhere);
      fs.symlinkSync(elsewhere, cache);
    },
  ],
])("a cache that %s is not used, and the program still starts", async (_, expose) => {
  const { run, bundles, cache, TMPDIR } = smallPackage();
  await run();
  fs.writeFileSync(bundles()[0], 'console.log("planted");');
  expose(cache);
  expect(await run()).toEqual({ status: 0, stdout: "one\n", stderr: "" });
  expect(fs.readdirSync(TMPDIR)).toEqual([CACHE_NAME]);
});

test("starts at the same moment each get a whole bundle", async () => {
  const { run, bundles } = smallPackage();
  const runs = await Promise.all([run(), run(), run()]);
  expect(runs).toEqual(Array(3).fill({ status: 0, stdout: "one\n", stderr: "" }));
  expect(bundles()).toHaveLength(1);
});

test("an error names its line in the source, and so does a mistake in the syntax", async () => {
  const { run, write, bundles } = smallPackage();
  write("greeting.ts", "\nconst = ;");
  expect(await run()).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("greeting.ts:2"),
  });
  expect(bundles()).toEqual([]);
  write("greeting.ts", 'type Unused = 1;\n\nconsole.log(new Error("Here").stack);');
  expect((await run()).stdout).toMatch(/^Error: Here\n.*src\/greeting\.ts:3:13/);
});

test("a temporary folder that cannot be written gets one line, which names the cure", async () => {
  const { run, TMPDIR } = smallPackage();
  const file = join(TMPDIR, "file");
  fs.writeFileSync(file, "");
  expect(await run({ TMPDIR: file })).toEqual({
    status: 1,
    stdout: "",
    stderr: `${file} cannot be written (ENOTDIR). Set TMPDIR to another folder.\n`,
  });
});
