import type {
  APIMessageTopLevelComponent,
  APIModalInteractionResponseCallbackData,
} from "discord-api-types/v10";

// What the page and the bridge say to each other: JSON in text frames, sound in binary ones.
export const SOCKET_PATH = "/playground/socket";
export const SOUND = { sampleRate: 48_000, channels: 2 } as const;
export const MOST_UPLOAD_BYTES = 10 * 1024 * 1024;
export const LATENCIES_MS = [0, 100, 300, 800, 3500] as const;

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

export type Place = "server" | "direct";
export type Modal = APIModalInteractionResponseCallbackData;

/** Who is looking at which channel. Each tab has its own. */
export interface Seat {
  playerId: string;
  place: Place;
}

/** Everything one seat can see. */
export interface View {
  seat: Seat;
  people: Person[];
  channels: { id: string; name: string }[];
  commands: CommandDefinition[];
  messages: ShownMessage[];
  inVoice: string[];
  latencyMs: number;
}

export interface Upload {
  name: string;
  contentType: string;
  base64: string;
}

export type Action =
  | { kind: "sit"; playerId?: string; place?: Place }
  | {
      kind: "command";
      path: string;
      values: Record<string, OptionValue>;
      uploads: Record<string, Upload>;
    }
  | { kind: "click"; messageId: string; customId: string }
  | { kind: "select"; messageId: string; customId: string; values: string[] }
  | { kind: "submit"; fields: Record<string, string> }
  | { kind: "dismiss"; messageId: string }
  | { kind: "voice"; joined: boolean }
  | { kind: "latency"; milliseconds: number };

export interface Outcome {
  failed: boolean;
  /** Why it failed, where the playground knows. */
  reason?: string;
  modal?: Modal;
}

export interface Request {
  id: number;
  action: Action;
}

export type Report =
  | { kind: "view"; view: View }
  | { kind: "outcome"; id: number; outcome: Outcome }
  | { kind: "trouble"; text: string };
