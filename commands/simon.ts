import { ApplicationCommandOptionType } from "discord-api-types/v10";
import { choiceOption } from "../src/discord/command.ts";
import { RELAY } from "../src/features/relay/relay.ts";
import { openRelay } from "../src/features/relay/routes.ts";
import { type GameCommand, gameCommand } from "../src/features/solo/game-command.ts";
import { simon } from "../src/games/simon/index.ts";

export const SIMON_STYLES = { lights: "simon.option.lights", strip: "simon.option.strip" } as const;

const command = gameCommand({
  game: simon,
  options: (t) => [
    choiceOption(t, "mode", "relay.option.mode", { [RELAY]: "relay.option.relay" }),
    choiceOption(t, "style", "simon.option.style", SIMON_STYLES),
    {
      type: ApplicationCommandOptionType.Boolean,
      name: "sound",
      description: t("simon.option.sound"),
    },
  ],
});

export const simonCommand: GameCommand = {
  ...command,
  run: (request, app) =>
    request.options.mode === RELAY
      ? openRelay(request, app, simon, request.options)
      : command.run(request, app),
};
