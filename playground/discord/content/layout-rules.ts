import { ComponentType, MessageFlags } from "discord-api-types/v10";
import { invalidField, type Path, refusal } from "../base/errors.ts";
import { MAX_COMPONENTS, MAX_TEXT } from "../validation/components.ts";
import { characterCount } from "../validation/parse.ts";
import { allComponents, type Contents, textBlocks } from "./frame.ts";

const MAX_LEGACY_ROWS = 5;

function checkV2(contents: Contents, at: Path): void {
  for (const field of ["content", "embeds"] as const) {
    if (contents[field].length === 0) continue;
    throw invalidField(
      [...at, field],
      "MESSAGE_CANNOT_USE_LEGACY_FIELDS_WITH_COMPONENTS_V2",
      `The '${field}' field cannot be used when using MessageFlags.IS_COMPONENTS_V2`,
    );
  }
  if (contents.components.length === 0) throw refusal("emptyMessage");
  if (allComponents(contents).length > MAX_COMPONENTS) {
    throw invalidField(
      [...at, "components"],
      "COMPONENT_MAX_TOTAL_COMPONENTS_EXCEEDED",
      `Total number of components cannot exceed ${MAX_COMPONENTS}`,
    );
  }
  const text = textBlocks(contents).join("");
  if (text.length > MAX_TEXT && characterCount(text) > MAX_TEXT) {
    throw invalidField(
      [...at, "components"],
      "COMPONENT_DISPLAYABLE_TEXT_SIZE_EXCEEDED",
      `Components displayable text size exceeds maximum size of ${MAX_TEXT}`,
    );
  }
}

function checkLegacy({ content, embeds, components, files }: Contents, at: Path): void {
  const stray = components.findIndex(({ type }) => type !== ComponentType.ActionRow);
  if (stray >= 0) {
    const message = 'Value of field "type" must be one of (1,).';
    throw invalidField([...at, "components", stray], "UNION_TYPE_CHOICES", message);
  }
  if (components.length > MAX_LEGACY_ROWS) {
    const message = `Must be ${MAX_LEGACY_ROWS} or fewer in length.`;
    throw invalidField([...at, "components"], "BASE_TYPE_MAX_LENGTH", message);
  }
  if ([content.trim(), embeds, components, files].every((part) => part.length === 0)) {
    throw refusal("emptyMessage");
  }
}

/** Checks the limits on a whole message, which apply to edits as well as to new messages. */
export function checkLayout(contents: Contents, at: Path): void {
  if (contents.flags & MessageFlags.IsComponentsV2) checkV2(contents, at);
  else checkLegacy(contents, at);
}
