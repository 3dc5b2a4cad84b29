const MARKUP = /[\\*_~`|<>#[\]()@:.+-]/g;
const INVISIBLE_CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
/** Every block that Unicode sets aside for scripts written from right to left. */
const RIGHT_TO_LEFT =
  /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff\u{10800}-\u{10fff}\u{1e800}-\u{1efff}]/u;
/** A character that leaves a mark. Fillers and the blank Braille and music signs do not. */
const VISIBLE =
  /(?![\p{Default_Ignorable_Code_Point}\u2800\u{1d159}\ufffc])[\p{L}\p{N}\p{P}\p{S}]/u;
const IN_PLACE_OF_NOTHING = "❔";

/** A player's text, made to show as typed: no formatting, mention or link, and no reordered or blank line. */
export function plain(typed: string): string {
  if (!VISIBLE.test(typed)) return IN_PLACE_OF_NOTHING;
  const escaped = typed.replace(INVISIBLE_CONTROLS, " ").trim().replace(MARKUP, "\\$&");
  return RIGHT_TO_LEFT.test(escaped) ? `\u2068${escaped}\u2069` : escaped;
}

/** Discord's live "in 2 minutes". */
export function countdown(endsAt: number): string {
  return `<t:${Math.ceil(endsAt / 1000)}:R>`;
}
