import { expect, it } from "vitest";
import english from "../../locales/en.json" with { type: "json" };
import { simon } from "../../src/games/simon/index.ts";
import { COLOURS, newGame } from "../../src/games/simon/rules.ts";
import { UNICODE_ART } from "../../src/ui/art.ts";
import { Languages } from "../../src/ui/languages.ts";
import { seeded, viewContext } from "../support/games.ts";
import { takeOver } from "./frames.ts";
import { PHONE, startBench } from "./page.ts";

const languages = new Languages();
const EMOJI = { id: "9".repeat(18), name: "ab" };
const DRAWN = {
  isDrawn: true,
  inText: () => `<:${EMOJI.name}:${EMOJI.id}>`,
  onButton: () => ({ emoji: EMOJI }),
};
const SOUND_NOTES = Object.keys(english).filter((key) => key.startsWith("voice."));

const tune = (length: number) => Array.from({ length }, (_, place) => COLOURS[place % 4]);
const level = (...twists: string[]) => ({
  game: "simon",
  settings: { start: 4, step: 2, twists },
  stars: { one: 10, two: 14, three: 20 },
});

/** Each is what changes in the game, and what changes in the view's context. */
const turns = (length: number) => [
  [{}],
  [{ sequence: tune(1) }, { cue: "watch" }],
  [{ sequence: tune(2), position: 1 }],
  [{ sequence: tune(length) }, { cue: "watch" }],
  [{ sequence: tune(length), note: "restarted" }, { cue: "watch" }],
  [{ sequence: tune(length), position: 10 }],
  [{ sequence: tune(length), position: 1, note: "missed-tap" }],
];
const LIGHTS = [
  ...turns(20),
  ...["dark", 16, 17, 18, 19].map((cue) => [{ sequence: tune(20) }, { cue }]),
];
const written = (length: number, changes, context?) =>
  [tune(1), tune(length), ...COLOURS.map((it) => Array(length).fill(it))].map((sequence) => [
    { sequence, ...changes },
    context,
  ]);
const throttled = (length: number) => [
  ...written(length, { isThrottled: true, awaitsReady: true }),
  [{ sequence: tune(length), isThrottled: true, awaitsReady: true, note: "throttled" }],
  [{ sequence: tune(length), isThrottled: true }],
];
const sounds = SOUND_NOTES.map((key) => [{ sequence: tune(3) }, { soundNote: { key } }]);

const GAMES = [
  { name: "drawn", art: DRAWN, states: [...LIGHTS, ...sounds, ...throttled(8)] },
  { name: "plain", states: LIGHTS },
  {
    name: "strip",
    style: "strip",
    states: [...turns(12), ...written(12, {}, { cue: "strip" }), ...throttled(12)],
  },
  { name: "level", art: DRAWN, level: level(), states: turns(20) },
  {
    name: "level as a strip",
    style: "strip",
    level: level(),
    states: [[{}], ...written(20, {}, { cue: "strip" })],
  },
  {
    // As every rule leaves the pads in one place, each takes one line.
    name: "rules",
    art: DRAWN,
    states: [
      [],
      ...["backwards", "newOnly", "moving", "fresh"].map((twist) => [twist]),
      ...["newOnly", "moving", "fresh"].map((twist) => ["backwards", twist]),
      ["newOnly", "moving"],
    ].map((twists) => [{ level: level(...twists) }]),
  },
];

/** A chat grows upwards at its end and downwards elsewhere, so both edges of the message count. */
function measurePads(articles: Element[]) {
  return articles.map((article) => {
    const body = article.querySelector(".body");
    const { top, bottom } = body.getBoundingClientRect();
    const pads = [...body.querySelectorAll("button:not([data-custom-id$=start])")];
    const boxes = pads.map((pad) => pad.getBoundingClientRect());
    return {
      text: body.querySelector(".markdown").textContent,
      rows: new Set(boxes.map(({ y }) => y)).size,
      places: String(
        boxes.map(({ x, y, width }) => [x, y - top, bottom - y, width].map(Math.round)),
      ),
    };
  });
}

it("never moves Simon's pads on a phone, in any language or state", async () => {
  const tab = await (await startBench()).open(PHONE);
  const draw = await takeOver(tab);
  const faults: string[] = [];
  expect(languages.names.length).toBeGreaterThan(15);
  for (const locale of languages.names) {
    for (const { name, art = UNICODE_ART, style = "lights", level, states } of GAMES) {
      const screens = states.map(([changes, context]) =>
        simon.view(
          { ...newGame(seeded(1), style, level), ...changes },
          viewContext({ t: languages.of(locale), art, ...context }),
        ),
      );
      await draw(locale, screens);
      const boards = await tab.messages.evaluateAll(measurePads);
      expect(boards).toHaveLength(states.length);
      for (const { text, rows, places } of boards) {
        if (rows !== 2 || places !== boards[0].places) faults.push(`${locale}, ${name}: ${text}`);
      }
    }
  }
  expect(faults).toEqual([]);
}, 300_000);

const NAMES = [
  "Al",
  "W".repeat(32),
  "名".repeat(32),
  "😀".repeat(16),
  "8".repeat(32),
  "ab ".repeat(10),
  "о".repeat(32),
  "🤖 Simulated 7",
];
const seatsWith = (changes) => NAMES.map((_, seat) => ({ longest: 0, ...changes(seat) }));
const RELAY_STATES = [
  [{ sequence: [] }],
  ...NAMES.map((_, seat) => [{ seat, last: COLOURS[seat % 4], position: 100 + seat }]),
  ...[0, 7].map((seat) => [
    { seat, seats: seatsWith((other) => other !== seat && { out: "wrong" }) },
  ]),
  ...["wrong", "timeout", "restarted"].map((last) => [{ last }]),
  [{ sequence: tune(2), position: 1, last: "red" }],
  [{ sequence: tune(2), position: 2, last: "red" }],
  ...["watch", "dark", 119].map((cue) => [{ last: "restarted" }, { cue }]),
  [{ last: "paused" }, { players: [{ name: "Al" }, { name: "Bo" }] }],
];

it("never moves a relay's pads on a phone, in any language or state, or for any name", async () => {
  const tab = await (await startBench()).open(PHONE);
  const draw = await takeOver(tab);
  const faults: string[] = [];
  const { state } = simon.relay.deal({ seats: NAMES.length });
  const players = NAMES.map((name) => ({ name }));
  for (const locale of languages.names) {
    for (const art of [DRAWN, UNICODE_ART]) {
      const screens = RELAY_STATES.map(([changes, context]) =>
        simon.relay.view(
          { ...state, sequence: tune(120), ...changes },
          viewContext({ t: languages.of(locale), art, players, ...context }),
        ),
      );
      await draw(locale, screens);
      const boards = await tab.messages.evaluateAll(measurePads);
      expect(boards).toHaveLength(screens.length);
      for (const [index, { text, rows, places }] of boards.entries()) {
        if (rows !== 2 || places !== boards[0].places)
          faults.push(`${locale}, state ${index}: ${text.slice(-90)}`);
      }
    }
  }
  expect(faults).toEqual([]);
}, 300_000);
