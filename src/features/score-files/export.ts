import type { Request } from "../../adapters/discord/request.ts";
import { readInBatches } from "../../adapters/store/batches.ts";
import type { SavedLine } from "../../adapters/store/score-table.ts";
import { linesAfter } from "../../adapters/store/score-table.ts";
import type { Store } from "../../adapters/store/store.ts";
import type { TaskRunner } from "../../adapters/worker/tasks.ts";
import { attachedFile, text } from "../../ui/blocks.ts";
import { deferred, type Reply } from "../../ui/reply.ts";
import type { writeScoreFiles } from "./write.ts";

export interface SaveScoresDeps {
  store: Store;
  worker: TaskRunner<{ writeScoreFiles: typeof writeScoreFiles }>;
}

export function saveScores({ t, scope }: Request, { store, worker }: SaveScoresDeps): Reply {
  return deferred(async () => {
    const batches = await readInBatches<SavedLine>((last) => linesAfter(store.db, scope, last));
    if (batches.length === 0) return { blocks: [text(t("concentration.scores.none"))] };
    const { files, count, total } = await worker.run("writeScoreFiles", batches);
    const note = text(
      t("scoreFile.saved", { count, files: files.length }),
      total > count && t("scoreFile.leftOut", { count: total - count }),
    );
    return { blocks: [note, ...files.map(({ name }) => attachedFile(name))], files };
  });
}
