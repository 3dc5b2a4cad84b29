import { RESTJSONErrorCodes as Code } from "discord-api-types/v10";

const GENERAL = Code.GeneralError;

const REFUSALS = {
  unauthorized: [401, GENERAL, "401: Unauthorized"],
  notFound: [404, GENERAL, "404: Not Found"],
  methodNotAllowed: [405, GENERAL, "405: Method Not Allowed"],
  unknownChannel: [404, Code.UnknownChannel, "Unknown Channel"],
  unknownGuild: [404, Code.UnknownGuild, "Unknown Guild"],
  unknownMember: [404, Code.UnknownMember, "Unknown Member"],
  unknownRole: [404, Code.UnknownRole, "Unknown Role"],
  unknownMessage: [404, Code.UnknownMessage, "Unknown Message"],
  unknownWebhook: [404, Code.UnknownWebhook, "Unknown Webhook"],
  unknownInteraction: [404, Code.UnknownInteraction, "Unknown interaction"],
  tooLarge: [413, Code.RequestEntityTooLarge, "Request entity too large"],
  acknowledged: [
    400,
    Code.InteractionHasAlreadyBeenAcknowledged,
    "Interaction has already been acknowledged.",
  ],
  tooManyFollowUps: [
    400,
    40094,
    "This interaction has hit the maximum number of follow up messages",
  ],
  tooManyCreations: [
    400,
    Code.MaximumDailyApplicationCommandCreatesReached,
    "Max number of daily application command creates has been reached (200)",
  ],
  missingAccess: [403, Code.MissingAccess, "Missing Access"],
  emptyMessage: [400, Code.CannotSendAnEmptyMessage, "Cannot send an empty message"],
  missingPermissions: [403, Code.MissingPermissions, "Missing Permissions"],
  threadArchived: [400, Code.InvalidActionOnArchivedThread, "Thread is archived"],
  threadLocked: [403, Code.ThreadLocked, "Thread is locked"],
  autoMod: [
    400,
    Code.MessageWasBlockedByAutomaticModeration,
    "Message was blocked by automatic moderation",
  ],
  entryPointRemoved: [
    400,
    50240,
    "You cannot remove this app's Entry Point command in a bulk update operation.",
  ],
  invalidToken: [401, Code.InvalidWebhookToken, "Invalid Webhook Token"],
  invalidJson: [
    400,
    Code.RequestBodyContainsInvalidJSON,
    "The request body contains invalid JSON.",
  ],
} as const;

export interface ErrorBody {
  message: string;
  code?: number | undefined;
  errors?: ErrorTree;
  retry_after?: number;
  global?: boolean;
}

export class ApiError extends Error {
  readonly status: number;
  readonly body: ErrorBody;
  readonly headers: Record<string, string>;
  /** The request broke no documented rule, so its refusal is no violation. */
  isUnforeseeable = false;

  constructor(status: number, body: ErrorBody, headers: Record<string, string> = {}) {
    super(body.message);
    this.status = status;
    this.body = body;
    this.headers = headers;
  }
}

export function refusal(name: keyof typeof REFUSALS): ApiError {
  const [status, code, message] = REFUSALS[name];
  return new ApiError(status, { message, code });
}

export type Path = readonly PropertyKey[];

export interface FieldError {
  path: Path;
  code: string;
  message: string;
}

interface ErrorTree {
  [field: string]: ErrorTree | { code: string; message: string }[];
}

/** 50035, with each problem nested under the path to its field. */
export function invalidBody(problems: readonly FieldError[]): ApiError {
  const errors: ErrorTree = Object.create(null);
  for (const { path, code, message } of problems) {
    let node = errors;
    for (const key of path.map(String)) {
      node[key] ??= Object.create(null);
      node = node[key] as ErrorTree;
    }
    node._errors = [...(Array.isArray(node._errors) ? node._errors : []), { code, message }];
  }
  const body = { message: "Invalid Form Body", code: Code.InvalidFormBodyOrContentType, errors };
  const error = new ApiError(400, body);
  error.message = problems.map(({ path, message }) => `${path.join(".")}: ${message}`).join("; ");
  return error;
}

export function invalidField(path: Path, code: string, message: string): ApiError {
  return invalidBody([{ path, code, message }]);
}

export function unforeseeable(error: ApiError): ApiError {
  error.isUnforeseeable = true;
  return error;
}
