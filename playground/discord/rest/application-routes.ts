import { DAY } from "../../../src/lib/clock.ts";
import { refusal } from "../base/errors.ts";
import { gatewayUrl } from "../gateway/connection.ts";
import { withoutLocalisations } from "../interactions/localisations.ts";
import { IDENTIFIES_A_DAY } from "../sessions/shards.ts";
import { DEFAULT_LOCALE, userPayload } from "../world/account.ts";
import type { Call, Handler, Route } from "./route.ts";

/** The value that a large bot gets. With 1, discord.js waits five seconds between shards. */
const MAX_CONCURRENT_IDENTIFIES = 16;
const OWNER = { id: "2", username: "owner", globalName: null, bot: false };

function describeGateway({ state }: Call): object {
  return {
    url: gatewayUrl(state),
    shards: state.recommendedShards,
    session_start_limit: {
      total: IDENTIFIES_A_DAY,
      remaining: state.shards.identifiesLeft,
      reset_after: DAY,
      max_concurrency: state.maxConcurrency ?? MAX_CONCURRENT_IDENTIFIES,
    },
  };
}

function describeSelf({ state }: Call): object {
  return {
    ...userPayload(state.bot),
    mfa_enabled: false,
    locale: DEFAULT_LOCALE,
    verified: true,
    email: null,
  };
}

function describeApplication({ state }: Call): object {
  return {
    id: state.bot.id,
    name: state.bot.username,
    description: "",
    icon: null,
    bot: userPayload(state.bot),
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
    approximate_guild_count: [...state.guilds.values()].filter((guild) => guild.hasBot).length,
    integration_types_config: state.commands.installs,
  };
}

function ownCommands({ state, params }: Call): Call["state"]["commands"] {
  if (params.application !== state.bot.id) throw refusal("missingAccess");
  return state.commands;
}

function listCommands(call: Call): object {
  const { all } = ownCommands(call);
  return call.query.get("with_localizations") === "true" ? all : withoutLocalisations(all);
}

function overwriteCommands(call: Call): object {
  const commands = ownCommands(call);
  commands.overwrite(call.body);
  return commands.all;
}

/** Discord sends rate-limit headers on these routes too. */
function rateLimited(handler: Handler): Handler {
  return (call) => {
    call.limits.spend("application", handler, call.headers);
    return handler(call);
  };
}

export const applicationRoutes: readonly Route[] = [
  { name: "/gateway/bot", auth: "bot", methods: { GET: rateLimited(describeGateway) } },
  { name: "/users/@me", auth: "bot", methods: { GET: rateLimited(describeSelf) } },
  { name: "/applications/@me", auth: "bot", methods: { GET: rateLimited(describeApplication) } },
  {
    name: "/applications/:application/commands",
    auth: "bot",
    methods: {
      GET: rateLimited(listCommands),
      PUT: rateLimited(overwriteCommands),
    },
  },
];
