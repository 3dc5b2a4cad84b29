// Preloaded into every bot. It does nothing until it is asked.
import { readdirSync, writeFileSync } from "node:fs";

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

const ANSWERS = {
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
