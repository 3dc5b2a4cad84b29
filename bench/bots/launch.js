// Starts a rival as bin/tiletone.js starts Tiletone, so that all three carry one loader.
import { register } from "tsx/esm/api";

register();
await import(`./${process.argv[2]}.ts`);
