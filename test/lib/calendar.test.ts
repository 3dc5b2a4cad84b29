import { expect, test } from "vitest";
import { countStreak } from "../../src/features/daily/streaks.ts";
import { addDays, dayIn, daysUpTo, timeIn } from "../../src/lib/calendar.ts";

test.each([
  ["America/Sao_Paulo", "2027-03-03", 0, "2027-03-03T03:00"],
  ["Asia/Kathmandu", "2027-03-03", 9, "2027-03-03T03:15"],
  ["Pacific/Kiritimati", "2027-03-03", 0, "2027-03-02T10:00"],
  ["Europe/Berlin", "2027-03-28", 9, "2027-03-28T07:00"],
  // The clocks go from 02:00 to 03:00, and in October they show 02:00 twice.
  ["Europe/Berlin", "2027-03-28", 2, "2027-03-28T01:00"],
  ["Europe/Berlin", "2027-10-31", 2, "2027-10-31T00:00"],
  ["Europe/Berlin", "2027-10-31", 3, "2027-10-31T02:00"],
  // This date has no 23:00.
  ["America/Nuuk", "2027-03-27", 23, "2027-03-28T00:00"],
  // These changed their rules after Node 20 was released.
  ["America/Vancouver", "2026-12-25", 0, "2026-12-25T07:00"],
  ["America/Edmonton", "2026-12-25", 0, "2026-12-25T06:00"],
  ["America/Winnipeg", "2026-12-25", 0, "2026-12-25T05:00"],
  ["Africa/Casablanca", "2026-12-25", 0, "2026-12-25T00:00"],
  // This date has no midnight.
  ["Asia/Beirut", "2027-03-28", 0, "2027-03-27T22:00"],
])("in %s, %s at %i o'clock is %s UTC", (zone, day, hour, utc) => {
  expect(timeIn(zone, day, hour)).toBe(Date.parse(`${utc}Z`));
});

test.each([
  "America/Santiago",
  "America/Havana",
  "Australia/Lord_Howe",
  "America/Nuuk",
  "Asia/Beirut",
  "UTC",
])("every date of a year in %s begins where the one before it ends", (zone) => {
  for (const day of daysUpTo("2027-01-01", "2028-01-01")) {
    const start = timeIn(zone, day);
    expect([dayIn(zone, start - 1), dayIn(zone, start)]).toEqual([addDays(day, -1), day]);
    expect(dayIn(zone, timeIn(zone, day, 23))).toBe(day);
  }
});

// Each character is a date: x is played, s is skipped, and the last one is today.
test.each([
  [".", 0, 0, 0],
  ["xx.", 2, 2, 0],
  ["xxx.x", 1, 3, 0],
  ["xxsx", 3, 3, 0],
  ["xxxxxx.x", 1, 6, 0],
  ["xxxxxxx", 7, 7, 1],
  ["xxxxxxx.x", 8, 8, 0],
  ["xxxxxxx..", 7, 7, 0],
  ["xxxxxxx..x", 1, 7, 0],
  ["xxxxxxxxxx.xxxx", 14, 14, 0],
  ["xxxxxxxxxxxxxx..x", 15, 15, 0],
  ["x".repeat(21), 21, 21, 2],
])("%s is a streak of %i, with a best of %i and %i freezes", (dates, days, best, freezes) => {
  const marked = (mark: string) =>
    [...dates].flatMap((it, index) => (it === mark ? addDays("2027-02-25", index) : []));
  const today = addDays("2027-02-25", dates.length - 1);
  expect(countStreak({ played: marked("x"), skipped: marked("s"), today })).toEqual({
    days,
    best,
    freezes,
  });
});
