import * as z from "zod";
import { type FieldError, invalidBody, type Path } from "../base/errors.ts";

export const snowflake = z.string().regex(/^\d{1,20}$/);

/** Discord counts code points, where `length` would count an emoji twice. */
export function characterCount(value: string): number {
  return [...value].length;
}

/** Options for a zod refinement that fails with one of Discord's own codes. */
export function failsWith(code: string, message: string, path: PropertyKey[] = []) {
  return { params: { code }, message, path };
}

/** Discord trims before it measures, so that spaces alone are no text. */
export function text(min: number, max: number): z.ZodString {
  const fits = (value: string): boolean =>
    value.trim().length >= min && (value.length <= max || characterCount(value) <= max);
  return z
    .string()
    .refine(
      fits,
      failsWith("BASE_TYPE_BAD_LENGTH", `Must be between ${min} and ${max} in length.`),
    );
}

export function allDifferent(values: readonly unknown[]): boolean {
  return new Set(values).size === values.length;
}

export const REPEATED = failsWith("SET_TYPE_ALREADY_CONTAINS_VALUE", "A value is listed twice");

/** Inside components and commands, a null field means the same as an absent one. */
export function withoutNulls(value: unknown): unknown {
  if (Array.isArray(value)) return value.map(withoutNulls);
  if (typeof value !== "object" || value === null) return value;
  const kept: Record<string, unknown> = {};
  for (const key of Object.keys(value)) {
    const field: unknown = (value as Record<string, unknown>)[key];
    if (field !== null && key !== "__proto__") kept[key] = withoutNulls(field);
  }
  return kept;
}

function toErrorCode(issue: z.core.$ZodIssue): string {
  switch (issue.code) {
    case "custom":
      return String(issue.params?.code);
    case "too_big":
      return issue.origin === "array" ? "BASE_TYPE_MAX_LENGTH" : "NUMBER_TYPE_MAX";
    case "too_small":
      return issue.origin === "array" ? "BASE_TYPE_MIN_LENGTH" : "NUMBER_TYPE_MIN";
    case "invalid_union":
      return "UNION_TYPE_CHOICES";
    case "invalid_value":
      return "BASE_TYPE_CHOICES";
    case "invalid_format":
      return "STRING_TYPE_REGEX";
    default:
      return issue.message.endsWith("undefined") ? "BASE_TYPE_REQUIRED" : "MODEL_TYPE_CONVERT";
  }
}

/**
 * Throws Discord's error 50035 if the value does not fit the schema. `at` is its path in the body.
 */
export function parseBody<Output>(schema: z.ZodType<Output>, value: unknown, at: Path): Output {
  const parsed = schema.safeParse(value);
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map(
    (issue): FieldError => ({
      path: [...at, ...issue.path],
      code: toErrorCode(issue),
      message: issue.message,
    }),
  );
  throw invalidBody(problems);
}
