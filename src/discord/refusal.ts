import { RESTJSONErrorCodes as Code, DiscordAPIError, HTTPError } from "discord.js";
import type { MessageKey } from "../ui/translator.ts";

/** The kinds of request that show a player something, as the log names them. */
export const ROUTE_NAMES = {
  callback: "POST /interactions/:id/:token/callback",
  tokenEdit: "PATCH /webhooks/:id/:token/messages/@original",
  channelEdit: "PATCH /channels/:id/messages/:id",
  followUp: "POST /webhooks/:id/:token",
} as const;

/** A request that Discord did not take. It holds no token and none of the request's text. */
export interface Refusal {
  route: string;
  /** 0 means that no answer came. */
  status: number;
  code?: number | string;
  /** Discord's own words, with the path to each field that it refused. */
  reason?: string;
}

const GONE: readonly unknown[] = [Code.UnknownMessage, Code.UnknownChannel, Code.MissingAccess];
const AUTO_MOD: readonly unknown[] = [
  Code.MessageWasBlockedByAutomaticModeration,
  Code.TitleWasBlockedByAutomaticModeration,
  Code.MessageBlockedByHarmfulLinksFilter,
];
const BAD_CONTENT: readonly unknown[] = [
  Code.InvalidFormBodyOrContentType,
  Code.CannotSendAnEmptyMessage,
  Code.RequestEntityTooLarge,
  Code.FileUploadedExceedsMaximumSize,
];

export function refusalOfError(route: string, error: unknown): Refusal {
  const hasStatus = error instanceof DiscordAPIError || error instanceof HTTPError;
  const { code, message } = error as NodeJS.ErrnoException;
  const reason = message.replace("\n", ": ").replaceAll("\n", "; ");
  return { route, status: hasStatus ? error.status : 0, code, reason };
}

/** Words the JSON of a refusal as discord.js would, which spells out the refused fields. */
export function refusalOfBody(
  route: string,
  status: number,
  body: { code?: number; message?: string } | undefined,
): Refusal {
  if (body?.code === undefined) return { route, status };
  const raw = { message: "", ...body, code: body.code };
  return refusalOfError(route, new DiscordAPIError(raw, raw.code, status, "", route, {}));
}

/** Whether the message can never be edited again. */
export function isGone({ code }: Refusal, hasFiles: boolean): boolean {
  return GONE.includes(code) || (code === Code.MissingPermissions && !hasFiles);
}

/** What to tell the player, if the fault lay in the content and so a plain line may get through. */
export function fallbackFor({ code, status }: Refusal, hasFiles: boolean): MessageKey | undefined {
  if (AUTO_MOD.includes(code)) return "router.refusedAutoMod";
  if (code === Code.MissingPermissions && hasFiles) return "router.refusedUpload";
  return BAD_CONTENT.includes(code) || status === 413 ? "router.refused" : undefined;
}
