import { expect, onTestFinished, test } from "vitest";
import { type Message, type Profile, startLocalDiscord } from "../../playground/discord/index.ts";
import { findNotes } from "../../playground/voice/index.ts";
import { parseSettings } from "../../src/app/settings.ts";
import { formatReport, rehearse } from "../../src/cli/rehearsal/rehearse.ts";
import { MAX_LIGHTS } from "../../src/cli/rehearsal/trials.ts";
import { Ban } from "../../src/discord/ban.ts";
import { Http, WAIT_BRIEFLY } from "../../src/discord/http.ts";
import { fetchApplication } from "../../src/discord/registration.ts";
import { MINUTE, SECOND } from "../../src/lib/clock.ts";
import { preloadArt } from "../support/art.ts";
import { HandClock } from "../support/clock.ts";
import { tempFolder } from "../support/folder.ts";
import {
  BLUE,
  eventually,
  expectWhole,
  GREEN,
  RED,
  startFarEnd,
  YELLOW,
} from "../support/notes.ts";
import { launch, launchBot, realTimeDiscord, tiletone } from "../support/program.ts";

/** Runs a rehearsal on the test's clock, up to the press of Begin. */
async function begin(profile: Profile, { inVoice = false } = {}) {
  const clock = new HandClock();
  const farEnd = await startFarEnd();
  const discord = await startLocalDiscord({ clock, profile, voice: farEnd.server });
  const http = new Http(discord, new Ban(clock));
  onTestFinished(async () => {
    await http.close();
    await discord.close();
  });
  await preloadArt(discord);
  const guild = discord.addGuild("Quokka Club");
  const ann = guild.addPlayer("Annabel");
  if (inVoice) ann.joinVoice(guild.addVoiceChannel("Lounge"));
  const rest = http.createRest(WAIT_BRIEFLY);
  const startedAt = clock.now();
  const finished = rehearse({
    settings: parseSettings({}),
    http,
    rest,
    application: await fetchApplication(rest),
    channelId: guild.general.id,
    clock,
    signal: new AbortController().signal,
    // The probe of the link follows this line, and waits on the clock.
    print: (line) => void (line.includes("Button") && setImmediate(() => clock.jump(SECOND))),
    pause: async (ms) => clock.jump(ms),
  });
  const message: Message = await guild.general.shows("rehearsal");
  await ann.click(message, "Begin");
  const end = async () => {
    const findings = await finished;
    expect([guild.general.messages, discord.violations]).toEqual([[], []]);
    expect(clock.now() - startedAt).toBeLessThan(3 * MINUTE);
    const report = formatReport(findings);
    expect(report).not.toMatch(/\d{17}|Annabel|Quokka|general|Lounge/);
    for (const secret of [
      discord.token,
      ...discord.requests.map(({ interactionId }) => interactionId ?? discord.token),
    ])
      expect(report).not.toContain(secret);
    const outcomes = Object.fromEntries(findings.map(({ name, outcome }) => [name, outcome]));
    return { report, outcomes };
  };
  return { discord, guild, ann, message, farEnd, end };
}

test("on the usual Discord everything holds, and the notes reach the voice channel", async () => {
  const { discord, ann, message, farEnd, end } = await begin("usual", { inVoice: true });
  await message.shows("Did you hear", 30_000);
  await eventually(() => expectWhole(findNotes(farEnd.frames), [GREEN, RED, YELLOW, BLUE]));
  await ann.click(message, "Yes");
  const { report, outcomes } = await end();
  expect(Object.entries(outcomes).filter(([, outcome]) => outcome !== "held")).toEqual([]);
  expect(Object.keys(outcomes).filter((name) => name.endsWith(" board"))).toHaveLength(4);
  expect(report).toContain(`${MAX_LIGHTS} lights 500 ms apart met no limit`);
  expect(message.frames.filter(({ files }) => files.length > 0)).toHaveLength(1);
  expect(discord.requests.filter(({ status }) => status >= 400)).toEqual([]);
});

test("on the worst Discord it names the picture and the pace, and earns one 429", async () => {
  const { discord, end } = await begin("worst");
  const { report, outcomes } = await end();
  expect(outcomes).toMatchObject({
    Button: "held",
    "Link probe": "held",
    "Gemfall board": "held",
    "Picture in an edit": "FAILED",
    "Picture on its own": "held",
    Voice: "skipped",
    "Simon's pace": "FAILED",
  });
  expect(report).toMatch(
    /Picture in an edit: PATCH \/webhooks\/:id\/:token\/messages\/@original .* 50035/,
  );
  expect(report).toMatch(/Simon's pace: after \d+ lights.* a wait of \d+\.\d s .*scope=shared/);
  expect(discord.requests.filter(({ status }) => status === 429)).toHaveLength(1);
});

test("an interrupted rehearsal cleans up, and reports what it had found", async () => {
  const { guild, ann, env } = await realTimeDiscord();
  const doctor = launch(["doctor", "--rehearse", `<#${guild.general.id}>`], {
    cwd: tempFolder(),
    env,
  });
  await doctor.prints("Press Begin");
  const message = await guild.general.shows("rehearsal");
  await ann.click(message, "Begin");
  await message.shows("Simon");
  expect((await ann.click(message, "Red")).kind).toBe("acknowledged");
  const { stdout } = await doctor.kill("SIGINT");
  expect(stdout).toMatch(
    /```text\nTiletone .*\nheld +Button: [^`]*skipped The rest: .*interrupted.\n```/,
  );
  expect(guild.general.messages).toEqual([]);
});

test("it refuses to run beside the bot", async () => {
  const { guild, env } = await realTimeDiscord();
  const cwd = tempFolder();
  await launchBot({ cwd, env });
  const { status, stdout } = await tiletone(["doctor", "--rehearse", guild.general.id], {
    cwd,
    env,
  });
  expect(stdout).toMatch(/^FAIL +Rehearsal: The bot is running.*Stop it first/m);
  expect([status, guild.general.messages]).toEqual([1, []]);
});
