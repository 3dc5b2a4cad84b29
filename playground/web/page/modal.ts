import { ComponentType, TextInputStyle } from "discord-api-types/v10";
import type { TextInput } from "../../discord/validation/modal-body.ts";
import type { Modal, Outcome } from "../protocol.ts";
import type { Send } from "./connection.ts";
import { element } from "./dom.ts";
import { type Names, renderMarkdown } from "./markdown/render.ts";

/** Shows a modal. Resolves when it is cancelled, or submitted and answered. */
export function openModal(modal: Modal, names: Names, send: Send): Promise<void> {
  const failure = element("p", { class: "failure", role: "alert" });
  const cancel = element("button", { class: "button secondary", type: "button" }, "Cancel");
  const submit = element("button", { class: "button primary" }, element("span", {}, "Submit"));
  const form = element(
    "form",
    {},
    element("h2", { id: "modal-title" }, modal.title),
    ...modal.components.flatMap((component) => renderPart(component, names)),
    failure,
    element("footer", {}, cancel, submit),
  );
  const dialog = element("dialog", { "aria-labelledby": "modal-title" }, form);

  const finish = ({ failed, reason }: Outcome): void => {
    submit.ariaBusy = null;
    if (failed) failure.textContent = `Something went wrong. Try again. ${reason ?? ""}`;
    else dialog.close();
  };
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    if (submit.ariaBusy) return;
    submit.ariaBusy = "true";
    failure.textContent = "";
    const fields = [...new FormData(form)].map(([name, value]) => [name, String(value)]);
    void send({ kind: "submit", fields: Object.fromEntries(fields) }).then(finish);
  });
  cancel.addEventListener("click", () => dialog.close());
  document.body.append(dialog);
  dialog.showModal();
  return new Promise((resolve) => dialog.addEventListener("close", () => resolve(dialog.remove())));
}

function renderPart(part: Modal["components"][number], names: Names): HTMLElement[] {
  if (part.type === ComponentType.TextDisplay) return [renderMarkdown(part.content, names)];
  if (part.type === ComponentType.ActionRow) {
    return part.components.map((input) => field(input.label ?? "", undefined, input));
  }
  return [field(part.label, part.description, part.component)];
}

function field(label: string, hint: string | undefined, input: TextInput): HTMLElement {
  const required = input.required !== false;
  const box = element(input.style === TextInputStyle.Paragraph ? "textarea" : "input", {
    name: input.custom_id,
    placeholder: input.placeholder,
    minlength: input.min_length,
    maxlength: input.max_length,
    autocomplete: "off",
    required,
  });
  box.value = input.value ?? "";
  const title = element("b", { class: required && "required" }, label);
  return element("label", {}, title, hint && element("small", {}, hint), box);
}
