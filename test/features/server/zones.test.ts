import { expect, test } from "vitest";
import { findZones } from "../../../src/features/server/zones.ts";

const search = (typed: string, locale = "en") => findZones(typed, locale, Date.parse("2027-03-03"));

test.each([
  ["sao paulo", "America/Sao_Paulo"],
  ["Seattle", "America/Los_Angeles"],
  ["New Delhi", "Asia/Kolkata"],
  ["london", "Europe/London"],
  ["Portland, Oregon", "America/Los_Angeles"],
  ["Nuuk", "America/Nuuk"],
  ["UK", "Europe/London"],
  ["日本", "Asia/Tokyo", "ja"],
  ["CEST", "Europe/Berlin"],
  ["america/detroit", "America/Detroit"],
  ["utc", "UTC"],
  ["UTC+3", "Etc/GMT-3"],
  ["−5", "Etc/GMT+5"],
  ["UTC+5:30", "Asia/Kolkata"],
])("%s sets %s at once", async (typed, zone, locale = "en") => {
  const { matches, isExact } = await search(typed, locale);
  expect([matches[0].zone, isExact]).toEqual([zone, true]);
});

test.each([
  ["Roma", "Europe/Rome"],
  ["USA", "America/New_York"],
  ["EST", "America/New_York"],
  ["ET", "America/New_York"],
  ["CST", "America/Chicago"],
  ["CST", "Asia/Shanghai", "zh-CN"],
  ["GMT", "Europe/London"],
  ["Vancouver", "America/Vancouver"],
  ["Milano", "Europe/Rome"],
])("%s offers %s first, and sets nothing", async (typed, zone, locale = "en") => {
  const { matches, isExact } = await search(typed, locale);
  expect([matches[0].zone, isExact]).toEqual([zone, false]);
});

test.each(["Narnia City", "UTC+99", "UTC+5:31", "**"])("%s matches nothing", async (typed) => {
  expect((await search(typed)).matches).toEqual([]);
});
