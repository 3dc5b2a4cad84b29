import { type Block, text } from "./blocks.ts";
import type { Text } from "./translator.ts";

/** What a handler returns. The router sends it as the one answer to the interaction. */
export type Reply = Answer & {
  /** Slow work, which runs only once Discord has accepted the answer. Its result edits that answer. */
  followUp?(): Promise<Content | undefined>;
};

type Answer =
  | { type: "message"; private: boolean; ping?: string; blocks: Block[] }
  /** Redraws the message that was clicked. */
  | { type: "update"; blocks: Block[] }
  | { type: "form"; customId: string; question: Question }
  /** Takes a click and changes nothing. */
  | { type: "acknowledge" }
  /** Shows a private "thinking" line until the follow-up replaces it. */
  | { type: "defer" };

/** What a follow-up or an edit shows. Only these carry files, since an upload may outlast an answer. */
export interface Content {
  blocks: Block[];
  files?: Upload[];
}

export interface Upload {
  name: string;
  data: Buffer;
}

/** A form with one field. */
export interface Question {
  title: Text;
  label: Text;
  description?: Text;
  placeholder?: Text;
  value?: string;
  maxLength: number;
}

export const publicMessage = (blocks: Block[]): Reply => ({
  type: "message",
  private: false,
  blocks,
});

export const privateMessage = (blocks: Block[]): Reply => ({
  type: "message",
  private: true,
  blocks,
});

/** One private line. */
export const tell = (line: string): Reply => privateMessage([text(line)]);

export const update = (blocks: Block[]): Reply => ({ type: "update", blocks });

export const ask = (customId: string, question: Question): Reply => ({
  type: "form",
  customId,
  question,
});

/** For work that may outlast the 3 s that Discord allows for an answer. It waits its turn with other heavy work. */
export const deferred = (followUp: () => Promise<Content>): Reply => ({ type: "defer", followUp });
