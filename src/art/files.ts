import { readFile } from "node:fs/promises";

const ART_FOLDER = new URL("../../art/", import.meta.url);

/** The SVG of one layer, such as "gems/ruby". It is the same whatever line endings the file has. */
export async function readLayer(layer: string): Promise<string> {
  const svg = await readFile(new URL(`${layer}.svg`, ART_FOLDER), "utf8");
  return svg.replaceAll("\r\n", "\n");
}
