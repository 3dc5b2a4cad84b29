export const MAX_NAME_CHARACTERS = 20;
/** One character can be many code units (an emoji, an Indic syllable), but not without end. */
export const MAX_NAME_UNITS = 100;

/** Made at its first use, because it takes over a megabyte. */
let segmenter: Intl.Segmenter | undefined;
const UNSHOWABLE = /[\p{Cc}\p{Cs}]/u;
const INVISIBLE = /[\p{Default_Ignorable_Code_Point}\u2800]/gu;

export type NameFault = { fault: "empty" | "control" | "long"; max: number };
export type NameCheck = { name: string } | NameFault;

/** The name as it is kept, or what is wrong with it. */
export function checkName(typed: string, limit = MAX_NAME_CHARACTERS): NameCheck {
  const name = tidy(typed);
  if (nameKey(name) === "") return { fault: "empty", max: limit };
  if (UNSHOWABLE.test(name)) return { fault: "control", max: limit };
  if (name.length > MAX_NAME_UNITS || isOverLength(name, limit)) {
    return { fault: "long", max: limit };
  }
  return { name };
}

/** Equal for names that differ only in case, spacing, width or characters that do not show. */
export function nameKey(name: string): string {
  const visible = name.normalize("NFKC").replace(INVISIBLE, "");
  // Going through upper case makes ẞ, ß and ss one, and likewise σ and ς, and ı and i.
  const folded = visible.toLowerCase().toUpperCase().toLowerCase();
  // The lower case of İ is an i with a second dot.
  return tidy(folded.replace(/i\u0307+/g, "i"));
}

/** As much of a display name as a name can hold. */
export function shortenName(displayName: string): string {
  return characters(tidy(displayName)).slice(0, MAX_NAME_CHARACTERS).join("").trim();
}

function tidy(typed: string): string {
  return typed.replace(/\s+/g, " ").trim().normalize("NFC");
}

function isOverLength(name: string, limit: number): boolean {
  return name.length > limit && characters(name).length > limit;
}

function characters(text: string): string[] {
  segmenter ??= new Intl.Segmenter("en", { granularity: "grapheme" });
  return Array.from(segmenter.segment(text), ({ segment }) => segment);
}
