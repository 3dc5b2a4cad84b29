const MARKUP = /[\\*_~`|<>#[\]()@:.+-]/g;
const INVISIBLE_CONTROLS = /[\p{Cc}\p{Bidi_Control}\p{Zl}\p{Zp}]/gu;
const RIGHT_TO_LEFT = /[\u0590-\u08ff]/;

/** A player's text, made to show as typed: no formatting, mention, link or reordered line. */
export function plain(typed: string): string {
  const escaped = typed.replace(INVISIBLE_CONTROLS, " ").replace(MARKUP, "\\$&");
  return RIGHT_TO_LEFT.test(escaped) ? `\u2068${escaped}\u2069` : escaped;
}

/** Discord's live "in 2 minutes". */
export function countdown(endsAt: number): string {
  return `<t:${Math.ceil(endsAt / 1000)}:R>`;
}
