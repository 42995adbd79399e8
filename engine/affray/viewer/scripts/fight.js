// The fight as Python worked it out. These scripts are joined into one module, in the order
// that page.py lists them, and none of them knows a rule.

const fight = JSON.parse(document.getElementById("fight").textContent);
const { steps, film } = fight;
const lastStep = steps.length - 1;

/** The step at which each round starts. Round 0 is the opening. */
const roundStarts = [0, ...[...steps.keys()].filter((index) => steps[index].kind === "round")];

/** The position of the last of some sorted numbers that is at most `limit`, or -1. */
function lastUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

const roundOf = (step) => lastUpTo(roundStarts, step);
const roundEnd = (round) => (roundStarts[round + 1] ?? steps.length) - 1;
const roundName = (round) => (round ? steps[roundStarts[round]].text : "Start");

/** What a set of tracks shows at a step. A value that has not changed is the same object. */
function stateAt(tracks, step) {
  const state = {};
  for (const [name, [changes, values]] of Object.entries(tracks)) {
    state[name] = values[lastUpTo(changes, step)];
  }
  return state;
}

/** The steps that each step decided: the links that were recorded, turned round. */
const consequences = steps.map(() => []);
steps.forEach(({ because = [], sums = [] }, index) => {
  const rolls = sums.flatMap((at) => fight.workings[at].terms.flatMap(({ rolls = [] }) => rolls));
  for (const cause of new Set([...because, ...rolls])) consequences[cause].push(index);
});

/** The other lines that are told as happening at the same time as a step. */
function simultaneousWith(index) {
  const { during } = steps[index];
  const others = [];
  for (let at = during + 1; during && steps[at]?.during === during; at++) {
    if (at !== index && !steps[at].minor) others.push(at);
  }
  return others;
}

const sameState = (one, other) => other && Object.keys(one).every((key) => one[key] === other[key]);
const roleOf = (at, { who, target }) => (at === who ? "acting" : at === target ? "targeted" : "");
const seriesOf = (side) => `series-${fight.sides[side].series}`;
