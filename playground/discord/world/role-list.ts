import { GatewayDispatchEvents, GatewayIntentBits } from "discord-api-types/v10";
import type { Account } from "./account.ts";
import type { Guild, GuildRoles, Member, Role } from "./model.ts";
import { rolePayload } from "./payloads.ts";
import type { PermissionName } from "./permissions.ts";
import { toBits } from "./permissions.ts";
import type { World } from "./world.ts";

/** A guild's roles in their order, and who holds them. */
export class RoleList implements GuildRoles {
  /** The lowest first. */
  readonly all: Role[];
  readonly #world: World;
  readonly #guild: Guild & { members: Map<string, Member> };

  constructor(world: World, guild: Guild & { members: Map<string, Member> }) {
    this.#world = world;
    this.#guild = guild;
    this.all = Object.values(guild.roles);
  }

  /** As in Discord, a new role is the lowest after @everyone. */
  add(name: string, ...permissions: PermissionName[]): Role {
    const role = { id: this.#world.ids.stable(), name, permissions: toBits(...permissions) };
    this.all.splice(1, 0, role);
    this.#announce(GatewayDispatchEvents.GuildRoleCreate, role);
    this.#announceOrder();
    return role;
  }

  allow(role: Role, ...permissions: PermissionName[]): void {
    this.#setPermissions(role, role.permissions | toBits(...permissions));
  }

  deny(role: Role, ...permissions: PermissionName[]): void {
    this.#setPermissions(role, role.permissions & ~toBits(...permissions));
  }

  #setPermissions(role: Role, permissions: bigint): void {
    role.permissions = permissions;
    this.#announce(GatewayDispatchEvents.GuildRoleUpdate, role);
  }

  moveToTop(role: Role): void {
    this.all.push(...this.all.splice(this.all.indexOf(role), 1));
    this.#announceOrder();
  }

  delete(role: Role): void {
    for (const account of this.holders(role)) this.take(account, role);
    this.all.splice(this.all.indexOf(role), 1);
    const data = { guild_id: this.#guild.id, role_id: role.id };
    this.#guild.announce(GatewayDispatchEvents.GuildRoleDelete, GatewayIntentBits.Guilds, data);
    this.#announceOrder();
  }

  holders(role: Role): Account[] {
    const members = [...this.#guild.members.values()];
    return members.filter(({ roles }) => roles.includes(role)).map(({ account }) => account);
  }

  /** Whether one of the member's roles is higher than this one. */
  outranks(account: Account, role: Role): boolean {
    const held = this.#guild.members.get(account.id)?.roles ?? [];
    return held.some((own) => this.all.indexOf(own) > this.all.indexOf(role));
  }

  /** A change to a member sends no event: that would take a privileged intent. */
  give(account: Account, role: Role): void {
    this.#change(account, (held) => [...new Set([...held, role])]);
  }

  take(account: Account, role: Role): void {
    this.#change(account, (held) => held.filter((it) => it !== role));
  }

  #change(account: Account, change: (held: readonly Role[]) => Role[]): void {
    const member = this.#guild.members.get(account.id);
    if (!member) throw new Error(`${account.username} is not in ${this.#guild.name}.`);
    this.#guild.members.set(account.id, { ...member, roles: change(member.roles) });
    this.#world.events.emit("guild", this.#guild);
  }

  #announceOrder(): void {
    for (const role of this.all) this.#announce(GatewayDispatchEvents.GuildRoleUpdate, role);
  }

  #announce(event: GatewayDispatchEvents, role: Role): void {
    const data = { guild_id: this.#guild.id, role: rolePayload(role, this.#guild) };
    this.#guild.announce(event, GatewayIntentBits.Guilds, data);
  }
}
