// The bot starts its worker process through this file, with the path of a TypeScript entry.
import { runBundled } from "./run-bundled.js";

runBundled(process.argv[2]);
