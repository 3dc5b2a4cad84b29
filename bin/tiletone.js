#!/usr/bin/env node
// Loaded before tsx: passing their many small modules through it costs memory for good.
import "kysely";
import "zod";
import { register } from "tsx/esm/api";

register();
await import("../src/main.ts");
