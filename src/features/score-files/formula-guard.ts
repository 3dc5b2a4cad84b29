// A spreadsheet runs a cell that starts like a formula, and rewrites one like 007 or 1/2. An
// apostrophe stops both. A name with its own apostrophe there gets a second, so it comes back whole.
const AT_RISK = /^'*(?:[=+\-@＝＋－＠]|\d\P{L}*$)/u;

export function guardName(name: string): string {
  return AT_RISK.test(name) ? `'${name}` : name;
}

export function unguardName(cell: string): string {
  return cell.startsWith("'") && AT_RISK.test(cell) ? cell.slice(1) : cell;
}
