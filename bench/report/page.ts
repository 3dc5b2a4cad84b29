import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { OperatorError } from "../../src/lib/operator-error.ts";

const [START, END] = ["<!-- results -->", "<!-- end of results -->"];

/** Returns a function that puts a table between a page's two marks. It throws now if they are missing. */
export function resultsWriter(file: string): (table: string) => void {
  const read = (): [string, string] => {
    const page = existsSync(file) ? readFileSync(file, "utf8") : "";
    const [from, to] = [page.indexOf(START), page.indexOf(END)];
    if (from === -1 || to < from)
      throw new OperatorError(`--docs: ${file} must hold the lines ${START} and ${END}.`);
    return [page.slice(0, from + START.length), page.slice(to)];
  };
  read();
  return (table) => writeFileSync(file, read().join(`\n\n${table}\n\n`));
}
