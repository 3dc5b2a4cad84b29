import { STANDARD } from "../../games/concentration/rules.ts";

/** Even with the longest names and numbers, so many players make a file within `MAX_FILE_BYTES`. */
export const PLAYERS_A_FILE = 25_000;
/** The most that Discord lets a bot, or a member who does not pay, upload. */
export const MAX_FILE_BYTES = 10 * 1024 * 1024;
/** Discord's limit on the files of one message. */
export const MAX_FILES = 10;
export const MAX_LINES = 100_000;
/** Lines that are not empty. Many more could outlast the worker's time limit on a busy machine. */
export const MAX_FILLED_LINES = 30_000;
/** Enough for a spreadsheet that writes out all of its 16,384 columns. */
export const MAX_LINE_LENGTH = 250_000;
export const LOWEST_SCORE = STANDARD.pairs;
export const HIGHEST_NUMBER = 999_999;
