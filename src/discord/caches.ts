import { type CacheFactory, type Client, Events, Options } from "discord.js";

const ONLY_THE_BOT = {
  maxSize: 0,
  keepOverLimit: ({ id, client }: { id: string; client: Client }) => id === client.user?.id,
};

/**
 * Leaves discord.js what voice and the sender read: servers, roles, channels and threads with their
 * overwrites, voice states, and the bot's own member. Everything else comes with each interaction.
 */
export function smallCaches(): CacheFactory {
  return Options.cacheWithLimits({
    UserManager: ONLY_THE_BOT,
    GuildMemberManager: ONLY_THE_BOT,
    ThreadMemberManager: 0,
    MessageManager: 0,
    PresenceManager: 0,
    GuildEmojiManager: 0,
    GuildStickerManager: 0,
    GuildScheduledEventManager: 0,
    StageInstanceManager: 0,
    EntitlementManager: 0,
  });
}

/** discord.js would keep an empty voice state for everyone who has ever been in a channel. */
export function forgetThoseWhoLeaveVoice(client: Client): void {
  client.on(Events.VoiceStateUpdate, (_, { guild, id, channelId }) => {
    if (channelId === null) guild.voiceStates.cache.delete(id);
  });
}
