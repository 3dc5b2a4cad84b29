import type { APIApplicationCommand } from "discord-api-types/v10";
import type { Hub } from "../hub.ts";
import { commandsBody } from "../validation/commands-body.ts";
import { parseBody } from "../validation/parse.ts";

type Needs = Pick<Hub, "clock" | "ids" | "bot" | "events">;

/** The application's global commands. */
export class CommandRegistry {
  readonly #hub: Needs;
  #commands: readonly APIApplicationCommand[] = [];

  constructor(hub: Needs) {
    this.#hub = hub;
  }

  get all(): readonly APIApplicationCommand[] {
    return this.#commands;
  }

  find(name: string): APIApplicationCommand | undefined {
    return this.#commands.find((command) => command.name === name);
  }

  /** A command that keeps its name keeps its id. */
  overwrite(body: unknown): void {
    const { ids, clock, bot, events } = this.#hub;
    // The schema has checked the options, but cannot express the API's unions of them.
    this.#commands = parseBody(commandsBody, body, []).map((command) => ({
      ...command,
      id: this.find(command.name)?.id ?? ids.at(clock.now()),
      application_id: bot.id,
      version: ids.at(clock.now()),
      default_member_permissions: command.default_member_permissions ?? null,
    })) as APIApplicationCommand[];
    events.emit("commands");
  }
}
