import { createHash } from "node:crypto";

// A setup file runs again for each test file, but its mocks stay. So their state is kept here.
let testName = "";
let draws = 0;

export function restartSeeds(name: string) {
  [testName, draws] = [name, 0];
}

export const nextSeed = () => createHash("sha256").update(`${testName} ${draws++}`).digest();
