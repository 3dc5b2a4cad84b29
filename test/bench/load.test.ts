import { describe, expect, it } from "vitest";
import { play } from "../../bench/players/pace.ts";
import { findCapacity, rateAndP99 } from "../../bench/rig/capacity-search.ts";
import { median, percentile } from "../../bench/stats.ts";

it("takes percentiles by nearest rank, and lets a lost click count as the slowest", () => {
  const hundred = Array.from({ length: 100 }, (_, index) => 100 - index);
  expect([0, 7, 50, 99, 100].map((p) => percentile(hundred, p))).toEqual([1, 7, 50, 99, 100]);
  expect(percentile([Infinity, 9, 10], 99)).toBe(Infinity);
  expect(median([])).toBeNaN();
});

describe("a simulated player", () => {
  function playAlone(steps) {
    let time = 0;
    const timer = { now: () => time, wait: async (ms) => (time += ms) };
    const left = [...steps];
    const turn = async () => {
      const [ms, result = "shown"] = left.shift();
      time += ms;
      return result;
    };
    return play([turn], steps.length, timer);
  }

  it("charges a stall to the clicks that it held back", async () => {
    const clicks = await playAlone([[100], [2900], [100], [100], [100], [100]]);
    expect(clicks.map(({ ms }) => ms > 100)).toEqual([false, true, true, true, true, false]);
    expect(clicks[2].ms).toBeGreaterThanOrEqual(1750);
  });

  it("counts a lost click as endless, and a command not at all", async () => {
    const clicks = await playAlone([[100, "not-a-click"], [100], [100, "lost"]]);
    expect(clicks.map(({ ms }) => ms)).toEqual([100, Infinity]);
  });
});

describe("the search for capacity", () => {
  const plan = { searches: 3, seconds: 5, ceiling: 12_800 };

  /** A bot that answers its queue in order, at a fixed rate. */
  const queue =
    (rate, standInBusy = 0.4) =>
    async (players, seconds) => {
      let free = 0;
      const clicks = Array.from({ length: players * seconds }, (_, index) => {
        const due = (index * 1000) / players;
        free = Math.max(free, due) + 1000 / rate;
        return { ms: free + 100 - due, shownAt: free + 100 };
      });
      return { ...rateAndP99(clicks, seconds), botBusy: 1, standInBusy };
    };

  it.each([10, 50, 1300])("finds a rate of %d, and not the crowd that it queued", async (rate) => {
    const { held, all, limit } = await findCapacity(queue(rate), plan);
    expect(held / rate).toBeCloseTo(1, 1);
    expect(all).toHaveLength(3);
    expect(limit).toBe("bot");
  });

  it("says when the stand-in or the ceiling was the limit", async () => {
    expect(await findCapacity(queue(300, 0.97), plan)).toMatchObject({ limit: "stand-in" });
    const capped = await findCapacity(queue(300), { ...plan, ceiling: 100 });
    expect(capped).toMatchObject({ held: 100, limit: "ceiling" });
  });

  it("gives nothing to a bot that never answers in time", async () => {
    expect((await findCapacity(queue(0.5), plan)).held).toBe(0);
  });
});
