import { expect, test } from "vitest";
import {
  button,
  chars,
  INVALID_BODY,
  refused,
  row,
  startBareBot,
  startBareDiscord,
  text,
  times,
  v2,
} from "./bare-bot.ts";

/** What is limited, the most that Discord takes, and a body with that many. */
type Limit = [string, number, (size: number) => unknown];

const option = (index: number, more = {}) => ({ label: "Pick", value: `v${index}`, ...more });
const select = (more = {}) => ({ type: 3, custom_id: "menu", options: [option(0)], ...more });
const withButton = (more: object) => v2(row(button("go", more)));
const withSelect = (more: object) => v2(row(select(more)));
const embed = (length: number) => ({ description: chars(length) });

const MESSAGE_LIMITS: Limit[] = [
  ["content", 2000, (n) => ({ content: chars(n) })],
  ["content, in code points", 2000, (n) => ({ content: "𝄞".repeat(n) })],
  ["legacy rows", 5, (n) => ({ components: times(n, (id) => row(button(id))) })],
  ["embeds", 10, (n) => ({ embeds: times(n, () => embed(1)) })],
  ["the text of all embeds", 6000, (n) => ({ embeds: [embed(3000), embed(n - 3000)] })],
  ["V2 components", 40, (n) => v2(...times(n, () => text("x")))],
  [
    "V2 components, with rows and containers",
    40,
    (n) => v2({ type: 17, components: [row(button()), ...times(n - 3, () => text("x"))] }),
  ],
  [
    "V2 text",
    4000,
    (n) => v2(text(chars(2000)), { type: 17, components: [text(chars(n - 2000))] }),
  ],
  ["buttons in a row", 5, (n) => v2(row(...times(n, (id) => button(id))))],
  ["selects in a row", 1, (n) => v2(row(...times(n, (id) => select({ custom_id: `s${id}` }))))],
  ["a button's label", 80, (n) => withButton({ label: chars(n) })],
  ["a custom id", 100, (n) => withButton({ custom_id: chars(n) })],
  ["a select's options", 25, (n) => withSelect({ options: times(n, option) })],
  ["a select's placeholder", 150, (n) => withSelect({ placeholder: chars(n) })],
  ...["label", "value", "description"].map(
    (field): Limit => [
      `an option's ${field}`,
      100,
      (n) => withSelect({ options: [option(0, { [field]: chars(n) })] }),
    ],
  ),
];

test.each(MESSAGE_LIMITS)("a message: %s stops at %i", async (_, most, make) => {
  const { call, messages } = await startBareDiscord();
  expect(await call("POST", messages, make(most))).toMatchObject({ status: 200 });
  expect(await call("POST", messages, make(most + 1))).toMatchObject(INVALID_BODY);
});

test.each([
  ["content beside V2", { ...v2(text("x")), content: "x" }],
  ["embeds beside V2", { ...v2(text("x")), embeds: [embed(1)] }],
  ["a V2 component without the flag", { components: [text("x")] }],
  ["a button outside a row", v2(button())],
  ["a button beside a select", v2(row(button(), select()))],
  ["an empty row", v2(row())],
  ["an empty custom id", withButton({ custom_id: "" })],
  [
    "one custom id twice, even if disabled",
    v2(row(button()), row(button("go", { disabled: true }))),
  ],
  ["one component id twice", v2({ ...text("a"), id: 7 }, { ...text("b"), id: 7 })],
  ["a button with no face", withButton({ label: undefined })],
  ["a label of spaces", withButton({ label: "  " })],
  ["a fifth colour of button", withButton({ style: 7 })],
  ["a link with a custom id", withButton({ style: 5, url: "http://127.0.0.1/" })],
  ["one value twice in a select", withSelect({ options: [option(0), option(0)] })],
  ["more choices than options", withSelect({ max_values: 2 })],
  ["a custom emoji that does not exist", withButton({ emoji: { id: "1", name: "gem" } })],
  ["a file that was not attached", v2({ type: 13, file: { url: "attachment://a.csv" } })],
  [
    "a user both parsed and listed",
    { content: "x", allowed_mentions: { parse: ["users"], users: ["1"] } },
  ],
  ["one user listed twice", { content: "x", allowed_mentions: { users: ["1", "1"] } }],
])("refuses %s", async (_, body) => {
  const { call, messages, guild } = await startBareDiscord();
  expect(await call("POST", messages, body)).toMatchObject(INVALID_BODY);
  expect(guild.general.messages).toEqual([]);
});

test.each([
  ...["🂡", "🂠", "★", "←", "✓", "A", "🟢🟢"].map((name) => [name, 400] as const),
  ...["🃏", "🎴", "♠️", "⬅️", "1️⃣", "🇦"].map((name) => [name, 200] as const),
])("a button with the emoji %s gets %i", async (name, status) => {
  const { call, messages } = await startBareDiscord();
  expect(await call("POST", messages, withButton({ emoji: { name } }))).toMatchObject({ status });
});

test("a zero-width label passes, and an empty or unreadable message does not", async () => {
  const { call, messages } = await startBareDiscord();
  expect(await call("POST", messages, withButton({ label: "\u200b" }))).toMatchObject({
    status: 200,
  });
  expect(await call("POST", messages, { content: " " })).toMatchObject(refused(400, 50006));
  expect(await call("POST", messages, v2())).toMatchObject(refused(400, 50006));
  expect(await call("POST", messages, "{")).toMatchObject(refused(400, 50109));
});

test("a refusal names the field at fault, and is recorded against the bot", async () => {
  const { call, messages, discord } = await startBareDiscord();
  const { json } = await call("POST", messages, withButton({ label: chars(81) }));
  expect(json.errors.components[0].components[0].label._errors).toMatchObject([
    { code: "BASE_TYPE_BAD_LENGTH" },
  ]);
  expect(discord.violations).toMatchObject([{ kind: "bad-request", code: 50035 }]);
});

test("a file may have 10 MiB", async () => {
  const { call, messages } = await startBareDiscord();
  const upload = (bytes: number) => {
    const form = new FormData();
    form.set("files[0]", new Blob([new Uint8Array(bytes)]), "scores.csv");
    return call("POST", messages, form);
  };
  expect((await upload(10 * 2 ** 20)).json.attachments).toMatchObject([{ filename: "scores.csv" }]);
  expect(await upload(10 * 2 ** 20 + 1)).toMatchObject(refused(413, 40005));
});

test.each([
  ["a field", 'name="payload_json"'],
  ["a file", 'name="files[0]"; filename="scores.csv"'],
])("a form that ends in the middle of %s is refused", async (_, part) => {
  const { discord, messages } = await startBareDiscord();
  const response = await fetch(`${discord.apiUrl}/v10${messages}`, {
    method: "POST",
    headers: {
      authorization: `Bot ${discord.token}`,
      "content-type": "multipart/form-data; boundary=edge",
    },
    body: `--edge\r\nContent-Disposition: form-data; ${part}\r\n\r\n{"content":"Hello"}`,
  });
  expect(await response.json()).toMatchObject({ code: 50109 });
});

test.each([
  ["emoji", (n: number) => "🟢".repeat(n)],
  ["emoji and formatting", (n: number) => "🟢".repeat(100) + "**x** ".repeat(n - 100)],
])("a block with more than 199 %s is accepted, but reported", async (_, make) => {
  const { call, messages, discord } = await startBareDiscord();
  await call("POST", messages, v2(text(make(199))));
  expect(discord.violations).toEqual([]);
  expect(await call("POST", messages, v2(text(make(200))))).toMatchObject({ status: 200 });
  expect(discord.violations).toMatchObject([{ kind: "render-limit" }]);
});

const input = (id: number, more = {}) => ({ type: 4, style: 1, custom_id: `i${id}`, ...more });
const field = (id: number, more = {}) => ({
  type: 18,
  label: "Name",
  component: input(id),
  ...more,
});
const modal = (more = {}) => ({
  custom_id: "form",
  title: "Form",
  components: [field(0)],
  ...more,
});
const withField = (more: object) => modal({ components: [field(0, more)] });

test.each<Limit>([
  ["its title", 45, (n) => modal({ title: chars(n) })],
  ["its fields", 5, (n) => modal({ components: times(n, field) })],
  ["a label", 45, (n) => withField({ label: chars(n) })],
  ["a description", 100, (n) => withField({ description: chars(n) })],
  ["an input's length", 4000, (n) => withField({ component: input(0, { max_length: n }) })],
  ["an input's value", 4000, (n) => withField({ component: input(0, { value: chars(n) }) })],
])("a modal: %s stops at %i", async (_, most, make) => {
  const { answer } = await (await startBareBot()).command();
  expect(await answer(9, make(most + 1) as object)).toMatchObject(INVALID_BODY);
  expect(await answer(9, make(most) as object)).toMatchObject({ status: 204 });
});

test.each([
  ["no field", []],
  ["an input outside a label", [input(0)]],
  ["one custom id twice", [field(0), field(0)]],
])("refuses a modal with %s", async (_, components) => {
  const { answer } = await (await startBareBot()).command();
  expect(await answer(9, modal({ components }))).toMatchObject(INVALID_BODY);
});

const command = (more = {}) => ({ name: "play", description: "d", ...more });
const parameter = (id: number, more = {}) => ({
  type: 3,
  name: `o${id}`,
  description: "d",
  ...more,
});
const choice = (id: number, more = {}) => ({ name: "c", value: `v${id}`, ...more });
const withOptions = (...options: object[]) => [command({ options })];
const withChoices = (...choices: object[]) => withOptions(parameter(0, { choices }));
/** 3,953 characters. */
const wordy = (id: number) =>
  parameter(id, { choices: times(25, () => ({ name: chars(58), value: chars(100) })) });

test.each<Limit>([
  ["their number", 100, (n) => times(n, (id) => command({ name: `c${id}` }))],
  ["a name", 32, (n) => [command({ name: chars(n) })]],
  ["a description", 100, (n) => [command({ description: chars(n) })]],
  ["options", 25, (n) => withOptions(...times(n, parameter))],
  ["choices", 25, (n) => withChoices(...times(n, choice))],
  ["a choice's name", 100, (n) => withChoices(choice(0, { name: chars(n) }))],
  ["a choice's value", 100, (n) => withChoices(choice(0, { value: chars(n) }))],
  [
    "all of one's text",
    8000,
    (n) => [
      command({ description: chars(n - 2 * 3953 - "play".length), options: times(2, wordy) }),
    ],
  ],
])("commands: %s stops at %i", async (_, most, make) => {
  const { call, commands } = await startBareDiscord();
  expect(await call("PUT", commands, make(most))).toMatchObject({ status: 200 });
  expect(await call("PUT", commands, make(most + 1))).toMatchObject(INVALID_BODY);
});

test.each([
  ["a capital in a name", [command({ name: "Play" })]],
  ["a space in a name", [command({ name: "play it" })]],
  ["no description", [command({ description: "" })]],
  ["one name twice", [command(), command()]],
  ["one option twice", withOptions(parameter(0), parameter(0))],
  [
    "a required option after an optional one",
    withOptions(parameter(0), parameter(1, { required: true })),
  ],
  ["a subcommand beside an option", withOptions(parameter(0, { type: 1 }), parameter(1))],
  [
    "choices with autocomplete",
    withOptions(parameter(0, { autocomplete: true, choices: [choice(0)] })),
  ],
  ["one context twice", [command({ contexts: [0, 0] })]],
])("refuses commands with %s", async (_, body) => {
  const { call, commands } = await startBareDiscord();
  expect(await call("PUT", commands, body)).toMatchObject(INVALID_BODY);
});

test("200 commands may be created in a day, and keeping one costs nothing", async () => {
  const { call, commands, clock } = await startBareDiscord();
  const put = (prefix: string) =>
    call(
      "PUT",
      commands,
      times(100, (id) => command({ name: prefix + id })),
    );
  for (const prefix of ["a", "b", "b"]) expect(await put(prefix)).toMatchObject({ status: 200 });
  expect(await put("c")).toMatchObject(refused(400, 30034));
  clock.jump(24 * 3_600_000);
  expect(await put("c")).toMatchObject({ status: 200 });
});
