import { randomInt } from "node:crypto";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { InvalidArgumentError, Option, program } from "commander";
import { SABOTAGES } from "./bot/sabotage.ts";
import { type Plan, runSoak } from "./soak.ts";

const FULL = { players: 210, seconds: 600, calmSeconds: 300, killEvery: 30 };
const SHORT = { players: 60, seconds: 35, calmSeconds: 25, killEvery: 12, seed: 1 };
const MAX_SEED = 2 ** 31;

function wholeNumber(text: string): number {
  if (!/^[1-9]\d*$/.test(text)) throw new InvalidArgumentError("Give a whole number, 1 or more.");
  return Number(text);
}

const { short, ...given } = program
  .name("npm run soak --")
  .description("Plays the bot under faults and kills, and checks what the players saw.")
  .option("--short", "a run of about two minutes with a fixed seed, for CI")
  .option("--seed <n>", "decides the players' choices and the faults (random)", wholeNumber)
  .option("--players <n>", `how many play (${FULL.players})`, wholeNumber)
  .option("--seconds <n>", `length of the phase with kills (${FULL.seconds})`, wholeNumber)
  .option("--calm-seconds <n>", `length of the phase without (${FULL.calmSeconds})`, wholeNumber)
  .option("--kill-every <n>", `seconds that the bot lives (${FULL.killEvery})`, wholeNumber)
  .addOption(
    new Option("--break <how>", "break the bot on purpose").choices(Object.keys(SABOTAGES)),
  )
  .parse()
  .opts<Partial<Plan> & { short?: boolean }>();

const plan: Plan = { seed: randomInt(1, MAX_SEED), ...(short ? SHORT : FULL), ...given };
const flags =
  `--seed ${plan.seed} --players ${plan.players} --seconds ${plan.seconds} ` +
  `--calm-seconds ${plan.calmSeconds} --kill-every ${plan.killEvery}` +
  (plan.break ? ` --break ${plan.break}` : "");
console.log(`Soak: ${flags}`);

const dataDir = mkdtempSync(join(tmpdir(), "tiletone-soak-"));
const report = await runSoak(plan, dataDir, console.log);
console.log(["", ...report.describeCounts(), "", ...report.describeFindings()].join("\n"));

if (plan.break) {
  const { caughtAs } = SABOTAGES[plan.break];
  const caught = report.findings.some(({ kind }) => kind === caughtAs);
  console.log(`The break was ${caught ? "caught" : "NOT caught"} as ${caughtAs}.`);
}
if (report.findings.length === 0) {
  rmSync(dataDir, { recursive: true });
  console.log(`Passed, with seed ${plan.seed}.`);
} else {
  console.log(`FAILED, with seed ${plan.seed}. The database is in ${dataDir}.`);
  console.log(`Again: npm run soak -- ${flags}`);
  process.exitCode = 1;
}
