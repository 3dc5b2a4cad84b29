import type { DuelSight, Reader } from "./sight.ts";

const SIDE = /^(?:\*\*)?(\w+)(?:\*\*)?: ([\d,]+) (?:pair|round|point)/gm;
const CALLED_OFF = /declined the challenge|was called off|called the duel off|has lapsed/;

export function readDuel(text: string): DuelSight | undefined {
  const sides = [...text.matchAll(SIDE)].map(([, name = "", score = ""]) => ({
    name,
    score: Number(score.replaceAll(",", "")),
  }));
  if (sides.length === 0) return undefined;
  const winner = /🏆 \*\*(\w+)\*\* wins/.exec(text)?.[1];
  const decided = winner !== undefined || text.includes("It is a draw");
  return {
    sides,
    turn: /\*\*(\w+)\*\*'s turn/.exec(text)?.[1],
    verdict: decided ? { winner, forfeit: text.includes("forfeits") } : undefined,
  };
}

/** A challenge, or the public message of a race. Its scores are copies, which the audit checks. */
export const lobby: Reader = {
  read({ text }) {
    if (!/^### \w+ duel/.test(text)) return undefined;
    const duel = readDuel(text) ?? { sides: [], turn: undefined, verdict: undefined };
    const ended = duel.verdict !== undefined || CALLED_OFF.test(text);
    return { score: 0, ended, interrupted: false, duel };
  },
  follow: (_before, _moves, after) => after,
  couldScore: () => true,
};
