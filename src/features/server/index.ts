import type { Feature } from "../feature.ts";
import { defineTable } from "../table-spec.ts";
import { POSTS } from "./posts.ts";
import { ROLE_GRANTS } from "./role.ts";

/** A server's /setup, posts, champion's role and moderation. */
export const serverFeature: Feature = {
  tables: [
    POSTS,
    ROLE_GRANTS,
    defineTable({
      name: "server_tasks",
      primaryKey: ["scope", "task"],
      server: { column: "scope" },
    }),
    defineTable({ name: "request_budgets", primaryKey: ["name"] }),
  ],
  jobs: ({ serverTasks }) => [async () => serverTasks.wake()],
};
