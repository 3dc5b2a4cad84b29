/** How many items of each kind to keep. The oldest are dropped first, and 0 turns a log off. */
export interface History {
  /** The limit for each message. Its current frame is kept even when this is 0. */
  frames: number;
  requests: number;
  violations: number;
  /** The limit for each channel. A dropped message leaves the channel's list but still works. */
  privateMessages: number;
  files: number;
}
