export interface VoiceSeat {
  guildId: string;
  channelId: string;
  userId: string;
  sessionId: string;
}

export interface VoiceServer {
  endpoint: string;
  /** Lets the bot connect to a voice channel, and returns the token for the connection. */
  admit(seat: VoiceSeat): string;
  /** Called when the bot has left voice in this guild, or was disconnected. */
  evict(guildId: string): void;
}
