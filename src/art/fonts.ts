import { GlobalFonts } from "@napi-rs/canvas";
import { requireInstalled } from "../lib/package.ts";

/** Pictures write their digits in a font that comes with the bot, so the host needs none. */
export function loadFonts(): void {
  if (GlobalFonts.has("Inter")) return;
  const { resolve } = requireInstalled;
  for (const weight of [400, 600]) {
    const file = resolve(`@fontsource/inter/files/inter-latin-${weight}-normal.woff2`);
    if (!GlobalFonts.registerFromPath(file, "Inter")) throw new Error(`Unreadable font: ${file}`);
  }
}
