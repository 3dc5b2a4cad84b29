// Plays the games in the playground, and writes the pictures in docs/images from what it saw.
import { mkdtemp, rm, writeFile } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { type Image, loadImage } from "@napi-rs/canvas";
import type { Locator } from "playwright-core";
import { startPlayground } from "../../../playground/start.ts";
import { untilArtIsUploaded } from "../../support/art.ts";
import { followHint, GAME_SCRIPTS } from "../games.ts";
import { PairsPlayer, turnTile } from "../pairs-player.ts";
import { DESKTOP, launchBrowser, PHONE, PlaygroundPage } from "../tab.ts";
import { animation, collage } from "./encode.ts";
import { film, type Moment, photograph } from "./film.ts";

const IMAGES = new URL("../../../docs/images/", import.meta.url);
const FRAME_MS = 650;
const PAUSE_MS = 1500;

const dataDir = await mkdtemp(join(tmpdir(), "tiletone-pictures-"));
const playground = await startPlayground({ port: 0, dataDir, logLevel: "warn" });
const browser = await launchBrowser();
try {
  await untilArtIsUploaded(playground.discord);
  await makePictures();
} finally {
  await Promise.all([browser.close(), playground.close()]);
  await rm(dataDir, { recursive: true });
}

async function open(viewport = PHONE, deviceScaleFactor = 1): Promise<PlaygroundPage> {
  const page = await browser.newPage({
    viewport,
    deviceScaleFactor,
    colorScheme: "dark",
    locale: "en-US",
  });
  await page.goto(playground.url);
  const tab = new PlaygroundPage(page);
  await tab.connected();
  return tab;
}

async function makePictures(): Promise<void> {
  const desktop = await open(DESKTOP);
  await desktop.sees("Pick a game");
  await writeFile(
    new URL("playground.webp", IMAGES),
    await collage([[await loadImage(await desktop.page.screenshot())]]),
  );

  const tab = await open();
  const memory = await filmGame(tab, "Memory", (board) => findPairs(board, 3));
  const cards = await filmGame(tab, "Concentration", (board) => findPairs(board, 2));
  const gemfall = await filmGame(tab, "Gemfall", (board) => followHint(tab, board));
  await GAME_SCRIPTS.Gemfall.finish(tab, tab.latest);
  const puzzle = await filmGame(tab, "Puzzle", async (board) => {
    for (const _move of [1, 2]) await followHint(tab, board);
  });
  // A player in voice is told nothing about missing sound.
  await desktop.page.getByRole("button", { name: "Join voice" }).click();
  const simon = await filmGame(tab, "Simon", (board) => GAME_SCRIPTS.Simon.play(tab, board));

  const { page: sharp } = await open({ ...PHONE, height: 800 }, 2);
  const still = (moment: Moment) => photograph(sharp, moment, ".body");
  const turn = simon.findLast(({ text }) => /Your turn\W*1 of/.test(text));
  const columns = [
    [await still(turn), await still(memory.at(-1))],
    [await still(gemfall.at(-1))],
    [await still(puzzle.at(-1)), await still(cards.at(-1))],
  ];
  await writeFile(new URL("games.webp", IMAGES), await collage(columns));

  const frames: { image: Image; ms: number }[] = [];
  for (const scene of [puzzle, simon, memory.slice(-7)]) {
    for (const moment of scene) {
      const ms = moment === scene.at(-1) ? PAUSE_MS : FRAME_MS;
      frames.push({ image: await photograph(tab.page, moment, "main"), ms });
    }
  }
  await writeFile(new URL("play.gif", IMAGES), animation(frames));
}

async function filmGame(
  tab: PlaygroundPage,
  name: string,
  play: (board: Locator) => Promise<unknown>,
): Promise<Moment[]> {
  const board = await GAME_SCRIPTS[name].open(tab);
  return film(board, () => play(board));
}

async function findPairs(board: Locator, count: number): Promise<void> {
  const player = new PairsPlayer();
  while (player.pairs < count) await player.attempt((position) => turnTile(board, position));
}
