import type { Message, Modal, Outcome, Player } from "../../playground/discord/index.ts";
import type { LocaleName } from "../../playground/discord/world/account.ts";
import type { MessageKey, Translator, Values } from "../../src/ui/translator.ts";
import type { World } from "../e2e/world.ts";

/** A new server with two players, who act without reading any English. Ann is a manager. */
export class Stage {
  readonly guild;
  readonly ann: Player;
  readonly ben: Player;
  readonly t: Translator;

  constructor(
    readonly world: World,
    locale: LocaleName,
    /** How the players came to what they see now. */
    public title = "",
    private readonly onForm: (form: Modal) => void = () => {},
  ) {
    this.guild = world.discord.addGuild("Home");
    this.ann = world.addPlayer("Ann", { locale, manageServer: true }, this.guild);
    this.ben = world.addPlayer("Ben", { locale }, this.guild);
    this.t = world.services.languages.of(locale);
  }

  async run(line: string, options?: Parameters<Player["command"]>[1], player = this.ann) {
    return (await player.command(line, options)).message;
  }

  /** Presses the button that has this message as its label. */
  async press(message: Message, key: MessageKey, player = this.ann, values?: Values) {
    return (await player.click(message, this.t(key, values))).message;
  }

  async move(board: Message, action: string, player = this.ann) {
    return (await player.click(board, moveId(board, action))).message;
  }

  /** Types in the form that a button opens. The button is named by its label or its id. */
  async type(message: Message, button: string, typed: string, player = this.ann) {
    return (await this.answer(await player.click(message, button), typed, player)).message;
  }

  /** Fills in the form, if the outcome is one. */
  async answer(outcome: Outcome, typed: string, player = this.ann) {
    if (outcome.kind !== "modal") return outcome;
    this.onForm(outcome.modal);
    return player.submit(outcome.modal, typed);
  }
}

export const moveId = (board: Message, action: string) =>
  board.buttons.find(({ customId }) => customId.endsWith(`:${action}`))?.customId ?? action;
