import {
  type APIApplicationCommand,
  type APIApplicationIntegrationTypesConfigMap,
  ApplicationCommandType,
  ApplicationIntegrationType,
  EntryPointCommandHandlerType,
} from "discord-api-types/v10";
import { DAY } from "../../../src/lib/clock.ts";
import { invalidField, refusal } from "../base/errors.ts";
import { Quota } from "../base/quota.ts";
import { commandsBody } from "../validation/commands-body.ts";
import { parseBody } from "../validation/parse.ts";
import type { World } from "../world/world.ts";

const CREATIONS_A_DAY = 200;

type Dependencies = Pick<World, "clock" | "ids" | "bot" | "events">;

const isEntryPoint = ({ type }: { type: ApplicationCommandType }): boolean =>
  type === ApplicationCommandType.PrimaryEntryPoint;

/** The application's global commands. */
export class CommandRegistry {
  /** The kinds of install that are switched on in the Developer Portal, with their default links. */
  installs: APIApplicationIntegrationTypesConfigMap = {
    [ApplicationIntegrationType.GuildInstall]: {},
    [ApplicationIntegrationType.UserInstall]: {},
  };
  readonly #dependencies: Dependencies;
  readonly #creations: Quota;
  #commands: readonly APIApplicationCommand[] = [];

  constructor(dependencies: Dependencies) {
    this.#dependencies = dependencies;
    this.#creations = new Quota(dependencies.clock, CREATIONS_A_DAY, DAY);
  }

  get all(): readonly APIApplicationCommand[] {
    return this.#commands;
  }

  find(name: string): APIApplicationCommand | undefined {
    return this.#commands.find((command) => command.name === name);
  }

  /** Discord adds this command when Activities are switched on. */
  addEntryPoint(): void {
    const launch = {
      type: ApplicationCommandType.PrimaryEntryPoint,
      name: "launch",
      description: "Launch an activity",
      handler: EntryPointCommandHandlerType.DiscordLaunchActivity,
    };
    this.overwrite([...this.#commands, launch]);
  }

  /** A command that keeps its name keeps its id. */
  overwrite(body: unknown): void {
    const { ids, clock, bot, events } = this.#dependencies;
    const commands = parseBody(commandsBody, body, []);
    if (this.#commands.some(isEntryPoint) && !commands.some(isEntryPoint)) {
      throw refusal("entryPointRemoved");
    }
    const installs = Object.keys(this.installs).map(Number);
    for (const [index, { integration_types: types = [] }] of commands.entries()) {
      if (types.every((type) => installs.includes(type))) continue;
      const message = "The application does not support this integration type";
      throw invalidField(
        [index, "integration_types"],
        "APPLICATION_INTEGRATION_TYPE_INVALID",
        message,
      );
    }
    const created = commands.filter(({ name }) => !this.find(name));
    if (!this.#creations.take(created.length)) throw refusal("tooManyCreations");
    // The schema has checked the options, but cannot express the API's unions of them.
    this.#commands = commands.map((command) => ({
      ...command,
      id: this.find(command.name)?.id ?? ids.at(clock.now()),
      application_id: bot.id,
      integration_types: command.integration_types ?? installs,
      dm_permission: true,
      version: ids.at(clock.now()),
      default_member_permissions: command.default_member_permissions ?? null,
    })) as APIApplicationCommand[];
    events.emit("commands");
  }
}
