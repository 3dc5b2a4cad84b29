import type { APIMessageTopLevelComponent } from "discord-api-types/v10";
import type { Modal as OpenModal } from "../discord/index.ts";

// The messages between the page and its server. JSON goes in text frames, and sound in binary
// frames.
export const SOCKET_PATH = "/playground/socket";
export const SOUND = { sampleRate: 48_000, channels: 2 } as const;
export const MAX_UPLOAD_BYTES = 10 * 1024 * 1024;

export interface Person {
  id: string;
  name: string;
  isBot: boolean;
  managesServer: boolean;
}

export type OptionValue = string | number | boolean;

export interface CommandDefinition {
  name: string;
  description: string;
  options?: readonly OptionDefinition[];
}

export interface OptionDefinition extends CommandDefinition {
  type: number;
  required?: boolean;
  choices?: readonly { name: string; value: string | number }[];
  min_value?: number;
  max_value?: number;
  min_length?: number;
  max_length?: number;
}

export interface SharedFile {
  name: string;
  size: number;
  url: string;
}

export interface ShownMessage {
  id: string;
  sentAt: string;
  /** Who used which command to cause it. */
  origin?: { userId: string; command: string };
  isPrivate: boolean;
  isThinking: boolean;
  content: string;
  components: APIMessageTopLevelComponent[];
  files: SharedFile[];
}

export type Place = "server" | "daily" | "direct";
export type Modal = Pick<OpenModal, "title" | "components">;

/** Who is looking at which channel. Each tab has its own. */
export interface Viewpoint {
  playerId: string;
  place: Place;
}

/** Everything that the page shows for one player in one channel. */
export interface View {
  viewpoint: Viewpoint;
  /** The bot cannot take commands yet. */
  isStarting: boolean;
  people: Person[];
  channels: { id: string; name: string }[];
  roles: { id: string; name: string; holders: string[] }[];
  /** How far the playground's time is ahead of the computer's. */
  clockOffsetMs: number;
  commands: CommandDefinition[];
  messages: ShownMessage[];
  inVoice: string[];
  latencyMs: number;
  /** The language of the player's Discord app. */
  locale: string;
}

export interface Outcome {
  failed: boolean;
  /** Why it failed, where the playground knows. */
  reason?: string;
  modal?: Modal;
}

export type Report =
  | { kind: "view"; view: View }
  | { kind: "outcome"; id: number; outcome: Outcome }
  | { kind: "error"; text: string };

/** The round-trip delays that the page offers. The last exceeds Discord's three-second deadline. */
export const LATENCIES_MS = [0, 100, 300, 800, 3500] as const;
