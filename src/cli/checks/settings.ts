import { envFileWarnings, loadSettings } from "../../app/settings.ts";
import type { Findings, Verdict } from "./check.ts";

export function checkSettings(found: Findings): Verdict {
  found.settings = loadSettings();
  const warnings = envFileWarnings();
  return warnings.length > 0 ? { warnings } : "all valid";
}
