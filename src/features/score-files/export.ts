import type { Request } from "../../adapters/discord/request.ts";
import { everyEntry } from "../../adapters/store/score-table.ts";
import type { Store } from "../../adapters/store/store.ts";
import { attachedFile, text } from "../../ui/blocks.ts";
import type { Reply } from "../../ui/reply.ts";
import { privateMessage, tell } from "../../ui/reply.ts";
import { writeScores } from "./write.ts";

const FILE_NAME = "concentration-scores.csv";

export async function saveScores(
  { t, scope }: Request,
  { store }: { store: Store },
): Promise<Reply> {
  const entries = await everyEntry(store.db, scope);
  if (entries.length === 0) return tell(t("concentration.scores.none"));
  return privateMessage(
    [text(t("scoreFile.saved", { count: entries.length })), attachedFile(FILE_NAME)],
    [{ name: FILE_NAME, data: writeScores(entries) }],
  );
}
