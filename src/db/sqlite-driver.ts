import type Database from "better-sqlite3";
import { OperatorError } from "../lib/operator-error.ts";
import { requireInstalled } from "../lib/package.ts";

/**
 * Version 13 of the driver comes ready built, but needs Node-API 10, which Node 20 lacks. Version 12
 * is for Node 20 alone: compiled for Node 24.19 or later, it aborts the process when a statement is
 * garbage-collected (https://github.com/nodejs/node/issues/65446).
 */
export const DRIVER = Number(process.versions.napi) >= 10 ? "better-sqlite3-13" : "better-sqlite3";

export function openDatabase(file: string, options?: Database.Options): Database.Database {
  try {
    const Driver: typeof Database = requireInstalled(DRIVER);
    return new Driver(file, options);
  } catch (error) {
    const { code = "", message } = error as NodeJS.ErrnoException;
    if (/GLIBC(XX)?_[\d.]+'? not found/.test(message)) {
      throw new OperatorError(
        "SQLite's ready-built driver needs glibc 2.34 or newer, and this system has an older one. " +
          "Use the Docker image, or a newer system such as Debian 12 or Ubuntu 22.04.",
      );
    }
    // npm leaves out an optional package that it cannot compile, and does not say so.
    if (!/MODULE_NOT_FOUND|ERR_DLOPEN_FAILED|bindings file/.test(code || message)) throw error;
    throw new OperatorError(
      `SQLite's driver is not built for Node ${process.versions.node}. ` +
        "Install python3, make and g++, or Node 22 or newer, and then install Tiletone again.",
    );
  }
}
