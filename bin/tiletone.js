#!/usr/bin/env node
import { setFlagsFromString } from "node:v8";
import { launch } from "./launch.js";

// Left alone, V8 lets garbage grow to three times the live heap before it collects.
setFlagsFromString("--heap-growing-percent=40");
launch("src/main.ts");
