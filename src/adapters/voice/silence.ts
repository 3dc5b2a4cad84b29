/** What the board says when a game has no sound. */
export const SILENCE = {
  directMessage: "No sound: voice channels are only in servers.",
  notMember: "No sound: the bot has not been added to this server.",
  notInVoice: "No sound: join a voice channel to hear the next round.",
  moved: "No sound: you changed channel. The bot follows at the next round.",
  stage: "No sound: the bot cannot play on a stage.",
  noView: "No sound: the bot needs the View Channel permission in your voice channel.",
  noConnect: "No sound: the bot needs the Connect permission in your voice channel.",
  noSpeak: "No sound: the bot needs the Speak permission in your voice channel.",
  full: "No sound: your voice channel is full.",
  busy: "No sound: the bot is busy with another game in this server.",
  muted: "No sound: a moderator has muted the bot.",
  disconnected: "No sound: the bot was disconnected, and stays out for this game.",
  refused: "No sound: Discord refused the voice connection.",
  unanswered: "No sound: Discord's voice server did not answer.",
} as const;

export type Silence = keyof typeof SILENCE;
