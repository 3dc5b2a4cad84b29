import { readFileSync } from "node:fs";
import { packageUrl } from "../lib/package.ts";

const ART_FOLDER = packageUrl("art/");

/** The SVG of one layer, such as "gems/ruby". It is the same whatever line endings the file has. */
export function readLayer(layer: string): string {
  const svg = readFileSync(new URL(`${layer}.svg`, ART_FOLDER), "utf8");
  return svg.replaceAll("\r\n", "\n");
}
