export type RouteName =
  | "/gateway/bot"
  | "/users/@me"
  | "/applications/@me"
  | "/applications/:application/commands"
  | "/applications/:application/emojis"
  | "/applications/:application/emojis/:emoji"
  | "/interactions/:interaction/:token/callback"
  | "/webhooks/:application/:token"
  | "/webhooks/:application/:token/messages/@original"
  | "/webhooks/:application/:token/messages/:message"
  | "/guilds/:guild/members/:user/roles/:role"
  | "/guilds/:guild/members/:user"
  | "/channels/:channel"
  | "/channels/:channel/messages"
  | "/channels/:channel/messages/:message";

export interface ApiRequest {
  method: string;
  route: RouteName | "unknown";
  body: unknown;
  /** The interaction whose token the request used. */
  interactionId: string | undefined;
  /** When the request reached Discord, on the local Discord's clock. */
  at: number;
}
