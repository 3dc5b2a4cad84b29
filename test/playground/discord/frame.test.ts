import { expect, test } from "vitest";
import { Frame } from "../../../playground/discord/content/frame.ts";

const CARD = { type: 2, style: 1, custom_id: "card", label: "2", emoji: { name: "♥️" } };
const POSITION = { type: 2, style: 2, custom_id: "position", label: "2" };

function found(name: string, ...buttons: object[]) {
  const components = [{ type: 1, components: buttons }];
  const contents = { content: "", embeds: [], components, files: [], flags: 0 };
  return new Frame(contents, 0, false, []).button(name)?.customId;
}

test("a name finds the enabled button that shows it alone, before one that shows more", () => {
  expect(found("2", CARD, POSITION)).toBe("position");
  expect(found("2", CARD, { ...POSITION, disabled: true })).toBe("card");
  expect(found("♥️", POSITION, CARD)).toBe("card");
});
