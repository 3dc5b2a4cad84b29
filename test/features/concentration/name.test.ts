import { expect, test } from "vitest";
import { checkName, nameKey, shortenName } from "../../../src/lib/names.ts";
import { t } from "../../support/games.ts";

test.each(["A", "x".repeat(20), "Zoë", "李小龍", "محمد", "क्षत्रिय".repeat(4), "👨‍👩‍👧‍👦".repeat(9)])(
  "%s is a name",
  (name) => {
    expect(checkName(`  ${name} `)).toEqual({ name });
  },
);

test.each([
  ["", "is empty"],
  [" \t ", "is empty"],
  ["\u200b\u3164", "is empty"],
  ["x".repeat(21), "is longer than 20 characters"],
  [`x${"\u0301".repeat(300)}`, "is longer than 20 characters"],
  ["a\u0000b", "holds a control character"],
])("%j is refused: it %s", (typed, fault) => {
  expect(t("name.fault", checkName(typed))).toBe(`That name ${fault}.`);
});

test.each([
  ["Ann", " aNN "],
  ["Ann Lee", "ann   lee"],
  ["Zoë", "ZOE\u0308"],
  ["Straße", "STRASSE"],
  ["Οδυσσεύς", "ΟΔΥΣΣΕΎΣ"],
  ["Ann", "Ａｎｎ"],
  ["Ann", "A\u200bnn"],
])("%j and %j are one name", (one, other) => {
  expect(nameKey(one)).toBe(nameKey(other));
});

test("an accent makes another name", () => {
  expect(nameKey("Zoë")).not.toBe(nameKey("Zoe"));
});

test("a long display name is cut between characters", () => {
  expect(shortenName(`${"x".repeat(19)}👍🏽👍🏽`)).toBe(`${"x".repeat(19)}👍🏽`);
});

test.each(["İpek", "İPEK", "IPEK", "ıpek", "I\u0307pek"])("%s is the name ipek", (name) => {
  expect(nameKey(name)).toBe("ipek");
});
