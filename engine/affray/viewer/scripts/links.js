// How steps bear on each other.

/**
 * The steps that each step decided: the links that were recorded, turned round.
 * @param {Replay.Fight} fight
 */
export function consequencesIn({ steps, workings }) {
  /** @type {number[][]} */
  const consequences = steps.map(() => []);
  steps.forEach(({ because = [], sums = [] }, index) => {
    const rolls = sums.flatMap((at) => workings[at].terms.flatMap(({ rolls = [] }) => rolls));
    for (const cause of new Set([...because, ...rolls])) consequences[cause].push(index);
  });
  return consequences;
}

/**
 * The other lines that are told as happening at the same time as a step.
 * @param {Replay.Step[]} steps
 * @param {number} index
 */
export function simultaneousWith(steps, index) {
  const { during = 0 } = steps[index];
  const others = [];
  for (let at = during + 1; during && steps[at]?.during === during; at++) {
    if (at !== index && !steps[at].minor) others.push(at);
  }
  return others;
}

/** @type {(combatant: number, step: Replay.Step) => string} */
export const roleOf = (at, { who, target }) => (at === who ? "acting" : at === target ? "targeted" : "");
