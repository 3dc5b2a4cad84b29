import { once } from "node:events";
import { Client, Events, GatewayIntentBits } from "discord.js";

/** A discord.js client with its default settings and one command, /memory. */
export async function connect(handle) {
  const { DISCORD_TOKEN, DISCORD_API_URL } = process.env;
  // With no address, discord.js would go to the real Discord.
  if (!DISCORD_API_URL) throw new Error("This bot is started by `npm run bench`.");
  process.on("disconnect", () => process.exit(0));
  // An overloaded bot answers too late and is refused. The benchmark counts that; it must not crash.
  process.on("unhandledRejection", (error) => console.error(String(error)));

  const client = new Client({
    intents: [GatewayIntentBits.Guilds],
    rest: { api: DISCORD_API_URL },
  });
  client.on(Events.InteractionCreate, (interaction) => void handle(interaction));
  await Promise.all([once(client, Events.ClientReady), client.login(DISCORD_TOKEN)]);
  await client.application?.commands.set([{ name: "memory", description: "Find the pairs" }]);
}
