import { expect, test } from "vitest";
import { createLog, readableOn } from "../../src/lib/log.ts";

const TIME = /^\[\d{4}-\d\d-\d\d \d\d:\d\d:\d\d\] /;

function terminalLog() {
  const lines: string[] = [];
  const terminal = {
    isTTY: true,
    write: (line: string) => lines.push(line.replace(TIME, "TIME ")),
  };
  return { lines, log: createLog("info", "bot-secret", readableOn(terminal)) };
}

test("a terminal gets plain lines, with no token and no control character from a value", () => {
  const { lines, log } = terminalLog();
  log.info({ version: "1.2.3", shards: [0, 1], name: "a\u001b[2J b" }, "Starting with bot-secret");
  log.warn({ err: new Error("No answer", { cause: new Error("Re\u001bset") }) }, "Retrying");
  expect(lines).toEqual([
    'TIME INFO (a[2J b): Starting with [token] {"version":"1.2.3","shards":[0,1]}\n',
    "TIME WARN: Retrying \n    err: No answer\n    Reset\n",
  ]);
});

test("an error keeps its stack", () => {
  const { lines, log } = terminalLog();
  log.error({ err: new Error("Broken") }, "A bug");
  expect(lines[0]).toMatch(
    /^TIME ERROR: A bug \n {4}err: Error: Broken\n +at .*readable-log\.test\.ts/,
  );
});

test("a pipe keeps the JSON, and text that is no log line is passed on", () => {
  expect(readableOn({ write: () => {} })).toBeUndefined();
  const lines: string[] = [];
  readableOn({ isTTY: true, write: (line) => lines.push(line) })?.write("Plain words\n");
  expect(lines).toEqual(["Plain words\n"]);
});
