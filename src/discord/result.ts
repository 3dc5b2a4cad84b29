import {
  RESTJSONErrorCodes as Code,
  DiscordAPIError,
  HTTPError,
  type RateLimitData,
  type REST,
  type RequestData,
  type RequestMethod,
  type RouteLike,
} from "discord.js";
import type { MessageKey } from "../ui/translator.ts";

/** How any request to Discord ended. */
export type RestResult<Body = unknown> =
  | { type: "accepted"; body: Body }
  /** A rate limit or a ban. It had no effect, and may be sent again after this many milliseconds. */
  | { type: "throttled"; retryAfter: number }
  | Failure;

/** It can be logged whole, since it holds no token and none of the request's text. */
export type Failure =
  /** Discord refused this request in particular. */
  | ({ type: "refused"; code: number | string } & FailureDetails)
  /** The answer was lost, or the fault was not this request's. It may or may not have taken effect. */
  | ({ type: "unknown"; code?: number | string } & FailureDetails);

interface FailureDetails {
  /** Such as "PATCH /channels/:id/messages/:id". */
  route: string;
  /** 0 means that no answer came. */
  status: number;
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

/** Sends a request, and never rejects. */
export async function tryRequest<Body>(
  rest: REST,
  method: `${RequestMethod}`,
  fullRoute: RouteLike,
  data?: RequestData,
): Promise<RestResult<Body>> {
  try {
    const body = await rest.request({ ...data, method: method as RequestMethod, fullRoute });
    return { type: "accepted", body: body as Body };
  } catch (error) {
    // Both a rate limit and a ban say how long to wait.
    const { retryAfter } = error as Partial<RateLimitData>;
    if (retryAfter !== undefined) return { type: "throttled", retryAfter };
    return toFailure(method, fullRoute, error);
  }
}

export function toFailure(method: string, path: string, error: unknown): Failure {
  const hasStatus = error instanceof DiscordAPIError || error instanceof HTTPError;
  const { code, message } = error as NodeJS.ErrnoException;
  const withoutIds = decodeURIComponent(path)
    .replace(/(\/(?:interactions|webhooks)\/\d+\/)[^/]+/, "$1:token")
    .replace(/\d{17,}/g, ":id");
  const details = {
    route: `${method} ${withoutIds}`,
    status: hasStatus ? error.status : 0,
    reason: message.replace("\n", ": ").replaceAll("\n", "; "),
  };
  // A refusal of the bot's token has the code 0. Like one of its address, it hits every request.
  const isRefused =
    error instanceof DiscordAPIError &&
    error.code &&
    error.code !== Code.CloudflareIsBlockingYourRequest;
  return isRefused
    ? { type: "refused", code: error.code, ...details }
    : { type: "unknown", code, ...details };
}

export function isFailure(result: RestResult): result is Failure {
  return result.type === "refused" || result.type === "unknown";
}

export function hasCode(result: RestResult, code: Code): boolean {
  return result.type === "refused" && result.code === code;
}

/** Whether the message can never be edited again. */
export function isGone({ code }: Failure, hasFiles: boolean): boolean {
  return GONE.includes(code) || (code === Code.MissingPermissions && !hasFiles);
}

/** What to tell the player, if the fault lay in the content and so a plain line may get through. */
export function findNotice({ code, status }: Failure, hasFiles: boolean): MessageKey | undefined {
  if (AUTO_MOD.includes(code)) return "router.refusedAutoMod";
  if (code === Code.MissingPermissions && hasFiles) return "router.refusedUpload";
  return BAD_CONTENT.includes(code) || status === 413 ? "router.refused" : undefined;
}

export const refusesEmoji = (result: RestResult): boolean => refusesField(result, /emoji/i);

/** Discord has been seen to find no attachment for a gallery that an edit adds. */
export const refusesUploadEdit = (result: RestResult): boolean =>
  refusesField(result, /attachment/i);

function refusesField(result: RestResult, field: RegExp): boolean {
  if (!isFailure(result)) return false;
  return result.code === Code.InvalidFormBodyOrContentType && field.test(result.reason ?? "");
}
