import { ApplicationIntegrationType } from "discord-api-types/v10";
import { DAY } from "../../../src/lib/clock.ts";
import { refusal } from "../errors.ts";
import { gatewayUrl } from "../gateway/connection.ts";
import { IDENTIFIES_A_DAY } from "../gateway/shards.ts";
import { userPayload } from "../world/account.ts";
import { LOCALE } from "../world/payloads.ts";
import type { Call, Handler, Route } from "./route.ts";

/** As a large bot has; with 1, discord.js waits five seconds between shards. */
const MAX_CONCURRENT_IDENTIFIES = 16;
const OWNER = { id: "2", username: "owner", globalName: null, bot: false };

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

function describeSelf({ hub }: Call): object {
  return {
    ...userPayload(hub.bot),
    mfa_enabled: false,
    locale: LOCALE,
    verified: true,
    email: null,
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
    type: null,
    owner: userPayload(OWNER),
    team: null,
    flags: 0,
    flags_new: "0",
    redirect_uris: [],
    eligible_oauth2_scopes: ["bot", "applications.commands"],
    explicit_content_filter: 0,
    interactions_endpoint_url: null,
    role_connections_verification_url: null,
    approximate_user_install_count: 0,
    approximate_user_authorization_count: 0,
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

/** Discord sends rate-limit headers on these routes too. */
function metered(handler: Handler): Handler {
  return (call) => {
    call.limits.spend("application", handler, call.headers);
    return handler(call);
  };
}

export const applicationRoutes: readonly Route[] = [
  { name: "/gateway/bot", auth: "bot", methods: { GET: metered(describeGateway) } },
  { name: "/users/@me", auth: "bot", methods: { GET: metered(describeSelf) } },
  { name: "/applications/@me", auth: "bot", methods: { GET: metered(describeApplication) } },
  {
    name: "/applications/:application/commands",
    auth: "bot",
    methods: { GET: metered((call) => ownCommands(call).all), PUT: metered(overwriteCommands) },
  },
];
