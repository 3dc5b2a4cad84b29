import { expect, test } from "vitest";
import {
  button,
  chars,
  INVALID_BODY,
  refused,
  row,
  startBareDiscord,
  text,
  v2,
} from "./bare-bot.ts";

const PNG = Buffer.from("89504e470d0a1a0a", "hex");
const png = (bytes = 100) =>
  `data:image/png;base64,${Buffer.concat([PNG], bytes).toString("base64")}`;

async function start() {
  const bare = await startBareDiscord();
  const emojis = `/applications/${bare.discord.bot.id}/emojis`;
  const upload = (more = {}) => bare.call("POST", emojis, { name: "gem", image: png(), ...more });
  return { ...bare, emojis, upload };
}

test("an emoji is made, listed, served, renamed and deleted", async () => {
  const { discord, call, emojis, upload } = await start();
  const { status, json } = await upload();
  expect(status).toBe(201);
  expect((await call("GET", emojis)).json).toEqual({ items: [json] });
  const picture = await fetch(`${discord.origin}/emojis/${json.id}`);
  expect(Buffer.from(await picture.arrayBuffer())).toEqual(Buffer.concat([PNG], 100));

  const own = `${emojis}/${json.id}`;
  expect((await call("PATCH", own, { name: "ruby" })).json).toEqual({ ...json, name: "ruby" });
  expect(await call("DELETE", own)).toMatchObject({ status: 204 });
  expect(await call("GET", own)).toMatchObject(refused(404, 10014));
  expect(await call("GET", "/applications/1/emojis")).toMatchObject(refused(403, 50001));
});

test.each([
  ["a name of one letter", { name: "a" }],
  ["a name of 33 letters", { name: chars(33) }],
  ["a name with a dash", { name: "red-gem" }],
  ["a name that is taken", { name: chars(32) }],
  ["no image", { image: undefined }],
  ["base64 with no type", { image: PNG.toString("base64") }],
  ["an SVG", { image: `data:image/svg+xml;base64,${btoa("<svg/>")}` }],
  ["a PNG that is not one", { image: `data:image/png;base64,${btoa("<svg/>")}` }],
  ["an image over 256 KiB", { image: png(256 * 1024 + 1) }],
])("refuses %s", async (_, change) => {
  const { upload } = await start();
  expect(await upload({ name: chars(32), image: png(256 * 1024) })).toMatchObject({ status: 201 });
  expect(await upload(change)).toMatchObject(INVALID_BODY);
});

test("an application may own 2,000", async () => {
  const { discord, upload } = await start();
  for (let count = 1; count < 2000; count++) discord.emojis.add(`other${count}`);
  expect(await upload()).toMatchObject({ status: 201 });
  expect(await upload({ name: "extra" })).toMatchObject(refused(400, 30008));
});

test("uploads are rate limited, and the headers say so beforehand", async () => {
  const { upload } = await start();
  let count = 0;
  while ((await upload({ name: `gem${count++}` })).headers["x-ratelimit-remaining"] !== "0");
  expect(await upload()).toMatchObject({ status: 429 });
});

test("a deleted emoji is refused on a button and on an option, but not in text", async () => {
  const { discord, call, messages } = await start();
  const { id, name } = discord.emojis.add("gem");
  const options = [{ label: "Gem", value: "gem", emoji: { id, name } }];
  const bodies = [
    v2(row(button("go", { emoji: { id, name } }))),
    v2(row({ type: 3, custom_id: "menu", options })),
  ];
  for (const body of bodies)
    expect(await call("POST", messages, body)).toMatchObject({ status: 200 });
  discord.emojis.delete(id);
  for (const body of bodies) expect(await call("POST", messages, body)).toMatchObject(INVALID_BODY);
  expect(await call("POST", messages, v2(text(`<:gem:${id}>`)))).toMatchObject({ status: 200 });
});
