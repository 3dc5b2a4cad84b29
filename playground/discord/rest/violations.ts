import { RESTJSONErrorCodes as Code } from "discord-api-types/v10";
import type { ApiError } from "../errors.ts";
import type { ViolationKind } from "../journal.ts";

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

/** Nothing for what a bot cannot foresee: a deleted message or channel, a limit no header shows. */
export function violationOf({ status, body, headers }: ApiError): ViolationKind | undefined {
  if (headers["x-ratelimit-scope"] === "shared") return undefined;
  if (status === 404 && body.code === Code.GeneralError) return "unknown-route";
  return BY_CODE[body.code ?? Code.GeneralError] ?? BY_STATUS[status];
}
