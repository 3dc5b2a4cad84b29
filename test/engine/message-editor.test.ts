import { setImmediate as nextTurn } from "node:timers/promises";
import { expect, test } from "vitest";
import { MessageEditor } from "../../src/engine/message-editor.ts";
import { text } from "../../src/ui/blocks.ts";

const LIVE = { id: "duel", board: {} };

test.each([
  ["as a step", (editor) => editor.tryEdit({ ...LIVE, result: {} }, [text("ending")])],
  ["by closing the game", (editor) => editor.release(LIVE, [text("ending")])],
])("an ending that is shown %s lands after every earlier edit", async (_, showEnding) => {
  const landed: string[] = [];
  let letThrough: () => void;
  const heldUp = new Promise<void>((resolve) => {
    letThrough = resolve;
  });
  const edit = async (_address, _token, [{ content }]) => {
    if (content === "slow") await heldUp;
    landed.push(content);
    return "accepted" as const;
  };
  const editor = new MessageEditor({ isUsable: () => true, tryEdit: edit, edit });
  void editor.tryEdit(LIVE, [text("slow")]);
  await editor.tryEdit(LIVE, [text("quick")]);
  const ending = showEnding(editor);
  await nextTurn();
  letThrough();
  await ending;
  expect(landed).toEqual(["quick", "slow", "ending"]);
});
