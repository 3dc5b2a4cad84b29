// The rules again, slowly and word for word, sharing no code with the game. A board is a hundred
// letters in reading order, and a capital is a power gem.

type Grid = (string | undefined)[][];
type Place = { row: number; column: number };

const TEN = [0, 1, 2, 3, 4, 5, 6, 7, 8, 9];
const PLACES = TEN.flatMap((row) => TEN.map((column) => ({ row, column })));
const key = ({ row, column }: Place) => row * 10 + column;
const toGrid = (board: string): Grid => TEN.map((row) => [...board.slice(row * 10, row * 10 + 10)]);
const letter = (grid: Grid, { row, column }: Place) => grid[row]?.[column];
const kind = (grid: Grid, place: Place) => letter(grid, place)?.toLowerCase();
const isPower = (grid: Grid, place: Place) => letter(grid, place) !== kind(grid, place);

function put(grid: Grid, { row, column }: Place, gem: string | undefined) {
  (grid[row] as Grid[number])[column] = gem;
}

function runsIn(grid: Grid): Place[][] {
  const from = (start: Place, down: number, across: number) => {
    const at = (n: number) => ({ row: start.row + n * down, column: start.column + n * across });
    if (kind(grid, at(-1)) === kind(grid, start)) return [];
    const run = [];
    while (kind(grid, at(run.length)) === kind(grid, start)) run.push(at(run.length));
    return run;
  };
  return PLACES.flatMap((place) => [from(place, 0, 1), from(place, 1, 0)]).filter(
    (run) => run.length >= 3,
  );
}

function crushed(grid: Grid): Place[] {
  const hit = new Set(runsIn(grid).flat().map(key));
  for (let before = 0; before !== hit.size; ) {
    before = hit.size;
    for (const place of PLACES.filter((p) => hit.has(key(p)) && isPower(grid, p))) {
      for (const column of TEN) hit.add(key({ row: place.row, column }));
    }
  }
  return PLACES.filter((place) => hit.has(key(place)));
}

function dropAndFill(grid: Grid, draw: () => string) {
  for (const column of TEN) {
    const fromBottom = TEN.map((row) => letter(grid, { row: 9 - row, column })).filter(Boolean);
    while (fromBottom.length < 10) fromBottom.push(draw());
    for (const row of TEN) put(grid, { row, column }, fromBottom[9 - row]);
  }
}

function exchange(board: string, [a, b]: readonly [number, number]): Grid {
  return toGrid(
    [...board].map((gem, n) => (n === a ? board[b] : n === b ? board[a] : gem)).join(""),
  );
}

export const hasRun = (board: string) => runsIn(toGrid(board)).length > 0;

export const pointsBeforeCascades = (board: string, swap: readonly [number, number]) =>
  crushed(exchange(board, swap)).length * 10;

export const PAIRS = PLACES.flatMap((a) =>
  PLACES.filter((b) => Math.abs(a.row - b.row) + Math.abs(a.column - b.column) === 1)
    .filter((b) => key(a) < key(b))
    .map((b) => [key(a), key(b)] as const),
);

export const isMove = (board: string, swap: readonly [number, number]) =>
  runsIn(exchange(board, swap)).length > 0;

/** The first move at or after that pair, going round. */
export const findMove = (board: string, from = 0) =>
  [...PAIRS.slice(from), ...PAIRS.slice(0, from)].find((swap) => isMove(board, swap));

export function playSlowly(board: string, swap: readonly [number, number], draw: () => string) {
  const grid = exchange(board, swap);
  const rounds: number[] = [];
  while (runsIn(grid).length > 0) {
    const gone = crushed(grid);
    const born = runsIn(grid)
      .filter((run) => run.length >= 5)
      .map((run) => run[Math.floor(run.length / 2)] as Place)
      .map((place) => ({ place, gem: kind(grid, place)?.toUpperCase() }));
    for (const place of gone) put(grid, place, undefined);
    for (const { place, gem } of born) put(grid, place, gem);
    dropAndFill(grid, draw);
    rounds.push(gone.length);
  }
  return {
    board: rounds.length > 0 ? grid.flat().join("") : board,
    gems: rounds.reduce((sum, gems) => sum + gems, 0),
    points: rounds.reduce((sum, gems, index) => sum + gems * 10 * (index + 1), 0),
    cascades: rounds.length - 1,
  };
}
