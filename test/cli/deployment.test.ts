import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { tempFolder } from "../support/folder.ts";
import { tiletone } from "../support/program.ts";

test.each([
  ["deploy/tiletone.service", /^ExecStart=\S+ (.*)/m],
  ["Dockerfile", /^CMD (.*)/m],
  ["compose.yaml", /^ +command: (.*)/m],
])("the command in %s fails without a token, and starts no playground", async (file, line) => {
  const args = line.exec(readFileSync(file, "utf8"))?.[1].match(/[\w-]+/g) ?? ["--version"];
  expect(await tiletone(args, { cwd: tempFolder() })).toEqual({
    status: 1,
    stdout: "",
    stderr: expect.stringMatching(/^DISCORD_TOKEN is not set/),
  });
});
