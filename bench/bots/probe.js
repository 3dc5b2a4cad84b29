// Preloaded into every bot. It does nothing until it is asked.
import fs, { readdirSync, writeFileSync } from "node:fs";
import { monitorEventLoopDelay } from "node:perf_hooks";
import { setTimeout as delay } from "node:timers/promises";

/** A profile holds its inspector session from start to stop. */
function profiler() {
  let session;
  return {
    async startProfile() {
      const { Session } = await import("node:inspector/promises");
      session = new Session();
      session.connect();
      await session.post("Profiler.enable");
      await session.post("Profiler.start");
    },
    async stopProfile(file) {
      const { profile } = await session.post("Profiler.stop");
      session.disconnect();
      writeFileSync(file, JSON.stringify(profile));
    },
  };
}

/** The first question starts the watch. */
function blockWatch() {
  let delays;
  return {
    longestBlockMs() {
      delays ??= monitorEventLoopDelay({ resolution: 1 });
      delays.enable();
      const longest = delays.max / 1e6;
      delays.reset();
      return longest;
    },
  };
}

/** Times the syncs that answers wait for, from the first question on, and can make them slower. */
function syncWatch() {
  const { fdatasync } = fs;
  let [longest, addedMs] = [0, 0];
  const timed = (descriptor, done) => {
    const began = performance.now();
    fdatasync(descriptor, async (error) => {
      if (addedMs > 0) await delay(addedMs);
      longest = Math.max(longest, performance.now() - began);
      done(error);
    });
  };
  return {
    slowSyncs(ms) {
      addedMs = Number(ms);
    },
    longestSyncMs() {
      fs.fdatasync = timed;
      const answer = longest;
      longest = 0;
      return answer;
    },
  };
}

const ANSWERS = {
  ...syncWatch(),
  ...blockWatch(),
  ...profiler(),
  usage() {
    const { user, system } = process.cpuUsage();
    const { active, idle } = performance.eventLoopUtilization();
    return { cpuMicros: user + system, activeMs: active, idleMs: idle };
  },
  residentBytes: () => process.memoryUsage.rss(),
  descriptors: () => readdirSync("/dev/fd").length,
  liveHeapBytes() {
    globalThis.gc();
    return process.memoryUsage().heapUsed;
  },
};

process.on("message", async ({ question, argument }) => {
  process.send({ answer: await ANSWERS[question](argument) });
});
