// The bot starts its worker process through this file, with the path of a TypeScript entry.
import { launch } from "./launch.js";

launch(process.argv[2]);
