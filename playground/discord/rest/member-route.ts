import { refusal } from "../base/errors.ts";
import { memberPayload } from "../world/payloads.ts";
import type { Call, Route } from "./route.ts";

function describeMember({ state, params }: Call): object {
  const guild = state.guilds.get(params.guild ?? "");
  if (!guild?.hasBot) throw refusal("unknownGuild");
  const member = guild.members.get(params.user ?? "");
  if (!member) throw refusal("unknownMember");
  return memberPayload(member);
}

export const memberRoute: Route = {
  name: "/guilds/:guild/members/:user",
  auth: "bot",
  methods: { GET: describeMember },
};
