import { installWarnings } from "../../discord/install.ts";
import type { SignedIn, Verdict } from "./check.ts";

export function checkInstall({ application }: SignedIn): Verdict {
  const warnings = installWarnings(application);
  return warnings.length > 0 ? { warnings } : "servers can add the bot with all that it needs";
}
