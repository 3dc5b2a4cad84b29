import { InteractionType } from "discord.js";
import type { App } from "../../app.ts";
import { text } from "../../ui/blocks.ts";
import { splitCustomId } from "../../ui/custom-id.ts";
import { NotSaved } from "../store/store.ts";
import type { ClickHandler, Command } from "./command.ts";
import { InteractionFilter } from "./interaction-filter.ts";
import type { Interaction } from "./request.ts";

const TOO_FAST = "That is too many clicks at once. Wait a second, then carry on.";
const UNKNOWN = "That no longer does anything. Type /help to see what you can play.";
const NOT_SAVED = "That was not saved, so nothing has changed. Try it again in a moment.";
const RESTARTING = "The bot is restarting. Your game is safe: try again in a moment.";
const BROKEN = "Something went wrong on our side. Try it again in a moment.";

/** Gives each interaction to its handler, and sees that it is answered whatever happens. */
export class Router {
  private readonly doorkeeper = new InteractionFilter();
  readonly pending = new Set<Promise<void>>();
  private closed = false;
  private readonly commands: ReadonlyMap<string, Command>;
  private readonly routes: ReadonlyMap<string, ClickHandler | undefined>;

  constructor(
    private readonly app: App,
    commands: readonly Command[],
    routes: Readonly<Record<string, ClickHandler>>,
  ) {
    this.commands = new Map(commands.map((command) => [command.name, command]));
    this.routes = new Map([
      ...commands.map((command) => [command.name, command.click] as const),
      ...Object.entries(routes),
    ]);
  }

  receive(interaction: Interaction): void {
    if (this.closed) return void interaction.tell(RESTARTING);
    const verdict = this.doorkeeper.judge(interaction);
    if (verdict === "too-fast") void interaction.tell(TOO_FAST);
    if (verdict !== "admit") return;
    const handling: Promise<void> = this.handle(interaction).finally(() =>
      this.pending.delete(handling),
    );
    this.pending.add(handling);
  }

  /** Takes no more interactions, and settles when those in hand have been handled. */
  async close(): Promise<void> {
    this.closed = true;
    await Promise.all(this.pending);
  }

  private async handle(interaction: Interaction): Promise<void> {
    try {
      await this.dispatch(interaction);
      if (!interaction.answered) await interaction.tell(UNKNOWN);
    } catch (error) {
      this.app.log.error({ err: error }, "An interaction failed");
      if (interaction.deferred) await interaction.edit([text(BROKEN)]);
      else if (!interaction.answered)
        await interaction.tell(error instanceof NotSaved ? NOT_SAVED : BROKEN);
    }
  }

  private dispatch(interaction: Interaction): Promise<unknown> | undefined {
    const { payload } = interaction;
    if (payload.type === InteractionType.ApplicationCommand) {
      return this.commands.get(payload.data.name)?.run(interaction, this.app);
    }
    const { route, args } = splitCustomId(payload.data.custom_id);
    return this.routes.get(route)?.(interaction, this.app, args);
  }
}
