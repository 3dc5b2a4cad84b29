import { refusal } from "../base/errors.ts";
import { hasPermission } from "../world/permissions.ts";
import type { Call, Route } from "./route.ts";

function change({ state, params }: Call, action: "give" | "take"): undefined {
  const guild = state.guilds.get(params.guild ?? "");
  if (!guild?.hasBot) throw refusal("unknownGuild");
  const role = guild.roleList.all.find(({ id }) => id === params.role);
  if (!role || role === guild.roles.everyone) throw refusal("unknownRole");
  const mayManage = hasPermission(guild.resolvePermissions(state.bot), "ManageRoles");
  if (!mayManage || !guild.roleList.outranks(state.bot, role)) throw refusal("missingPermissions");
  const member = guild.members.get(params.user ?? "");
  if (!member) throw refusal("unknownMember");
  guild.roleList[action](member.account, role);
}

/** Giving a role that the member holds, or taking one that they lack, succeeds and changes nothing. */
export const roleRoute: Route = {
  name: "/guilds/:guild/members/:user/roles/:role",
  auth: "bot",
  methods: { PUT: (call) => change(call, "give"), DELETE: (call) => change(call, "take") },
};
