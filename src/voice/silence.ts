/** Why a game has no sound. Each reason has a `voice.` message in the catalogue. */
export type Silence =
  | "directMessage"
  | "notMember"
  | "notInVoice"
  | "moved"
  | "afk"
  | "stage"
  | "noView"
  | "noConnect"
  | "noSpeak"
  | "full"
  | "busy"
  | "muted"
  | "disconnected"
  | "refused"
  | "unanswered";
