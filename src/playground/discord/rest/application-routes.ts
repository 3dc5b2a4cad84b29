import { ApplicationIntegrationType } from "discord-api-types/v10";
import { DAY } from "../../../clock.ts";
import { refusal } from "../errors.ts";
import { gatewayUrl } from "../gateway/connection.ts";
import { IDENTIFIES_A_DAY } from "../gateway/shards.ts";
import { userPayload } from "../world/account.ts";
import type { Call, Route } from "./route.ts";

/** As a large bot has; with 1, discord.js waits five seconds between shards. */
const MAX_CONCURRENT_IDENTIFIES = 16;

function describeGateway({ hub }: Call): object {
  return {
    url: gatewayUrl(hub),
    shards: hub.recommendedShards,
    session_start_limit: {
      total: IDENTIFIES_A_DAY,
      remaining: hub.shards.identifiesLeft,
      reset_after: DAY,
      max_concurrency: MAX_CONCURRENT_IDENTIFIES,
    },
  };
}

function describeApplication({ hub }: Call): object {
  return {
    id: hub.bot.id,
    name: hub.bot.username,
    description: "",
    icon: null,
    bot: userPayload(hub.bot),
    bot_public: true,
    bot_require_code_grant: false,
    verify_key: "",
    team: null,
    flags: 0,
    approximate_guild_count: [...hub.guilds.values()].filter((guild) => guild.hasBot).length,
    integration_types_config: {
      [ApplicationIntegrationType.GuildInstall]: {},
      [ApplicationIntegrationType.UserInstall]: {},
    },
  };
}

function ownCommands({ hub, params }: Call): Call["hub"]["commands"] {
  if (params.application !== hub.bot.id) throw refusal("missingAccess");
  return hub.commands;
}

function overwriteCommands(call: Call): object {
  const commands = ownCommands(call);
  commands.overwrite(call.body);
  return commands.all;
}

export const applicationRoutes: readonly Route[] = [
  { name: "/gateway/bot", auth: "bot", methods: { GET: describeGateway } },
  { name: "/users/@me", auth: "bot", methods: { GET: ({ hub }) => userPayload(hub.bot) } },
  { name: "/applications/@me", auth: "bot", methods: { GET: describeApplication } },
  {
    name: "/applications/:application/commands",
    auth: "bot",
    methods: { GET: (call) => ownCommands(call).all, PUT: overwriteCommands },
  },
];
