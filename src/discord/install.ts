import {
  type APIApplication,
  ApplicationIntegrationType,
  OAuth2Scopes,
  PermissionsBitField,
  type PermissionsString,
} from "discord.js";

const { GuildInstall, UserInstall } = ApplicationIntegrationType;

/** docs/discord.md says what each is for. */
const PERMISSIONS: PermissionsString[] = [
  "ViewChannel",
  "SendMessages",
  "SendMessagesInThreads",
  "AttachFiles",
  "Connect",
  "Speak",
  "ManageRoles",
];

const PORTAL = "on the Installation page of the Developer Portal";

/** The kinds of install that are switched on. An application that names none has Guild Install. */
export function listInstalls({
  integration_types_config: config,
}: APIApplication): ApplicationIntegrationType[] {
  const installs = [GuildInstall, UserInstall].filter((kind) => config?.[kind]);
  return installs.length > 0 ? installs : [GuildInstall];
}

/** Without Guild Install, the link adds the application to a player's own account. */
export function inviteLink(clientId: string, installs = [GuildInstall]): string {
  const { Bot, ApplicationsCommands } = OAuth2Scopes;
  const grant: Record<string, string> = installs.includes(GuildInstall)
    ? {
        scope: `${Bot} ${ApplicationsCommands}`,
        permissions: String(PermissionsBitField.resolve(PERMISSIONS)),
      }
    : { scope: ApplicationsCommands, integration_type: String(UserInstall) };
  const query = new URLSearchParams({ client_id: clientId, ...grant });
  return `https://discord.com/oauth2/authorize?${query}`;
}

/** What the application's install settings will cost its players, each with its cure. */
export function installWarnings(application: APIApplication): string[] {
  if (!listInstalls(application).includes(GuildInstall)) {
    return [
      "Guild Install is off, so no server can add the bot: there is no sound, and managers have " +
        `no commands. Tick it ${PORTAL}.`,
    ];
  }
  const link =
    application.integration_types_config?.[GuildInstall]?.oauth2_install_params ??
    application.install_params;
  if (!link || application.custom_install_url) return [];
  if (!link.scopes.includes(OAuth2Scopes.Bot)) {
    return [
      "The Portal's install link leaves out the scope `bot`. A server that uses it gets no sound, " +
        `and the bot cannot tell when to delete its data. Add the scope ${PORTAL}.`,
    ];
  }
  const missing = new PermissionsBitField(BigInt(link.permissions)).missing(PERMISSIONS);
  if (missing.length === 0) return [];
  const names = missing.map((name) => name.replace(/(?<=[a-z])(?=[A-Z])/g, " ")).join(", ");
  return [`The Portal's install link does not ask for ${names}. Add what is missing ${PORTAL}.`];
}
