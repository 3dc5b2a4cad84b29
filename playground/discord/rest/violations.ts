import { RESTJSONErrorCodes as Code } from "discord-api-types/v10";
import type { ViolationKind } from "../base/activity-log.ts";
import type { ApiError } from "../base/errors.ts";

const BY_CODE: Readonly<Record<number, ViolationKind>> = {
  [Code.InteractionHasAlreadyBeenAcknowledged]: "second-acknowledgement",
  [Code.UnknownInteraction]: "late-acknowledgement",
  [Code.UnknownWebhook]: "unknown-webhook",
};

const BY_STATUS: Readonly<Record<number, ViolationKind>> = {
  400: "bad-request",
  401: "unauthorized",
  403: "forbidden",
  405: "unknown-route",
  413: "bad-request",
  429: "rate-limited",
};

/**
 * The kind of violation that an error shows. Undefined for errors that a bot cannot foresee, such
 * as a deleted message or a hidden rate limit.
 */
export function findViolation({
  status,
  body,
  headers,
  isUnforeseeable,
}: ApiError): ViolationKind | undefined {
  if (isUnforeseeable || headers["x-ratelimit-scope"] === "shared") return undefined;
  if (status === 404 && body.code === Code.GeneralError) return "unknown-route";
  return BY_CODE[body.code ?? Code.GeneralError] ?? BY_STATUS[status];
}
