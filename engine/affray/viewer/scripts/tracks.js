// Looking things up by step.

/** @type {(value: number, low: number, high: number) => number} */
export const clamp = (value, low, high) => Math.max(low, Math.min(high, value));

/**
 * The position of the last of some sorted numbers that is at most `limit`, or -1.
 * @param {number[]} sorted
 * @param {number} limit
 */
export function lastUpTo(sorted, limit) {
  let [low, high] = [0, sorted.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (sorted[middle] <= limit) low = middle + 1;
    else high = middle;
  }
  return low - 1;
}

/**
 * What a set of tracks shows at a step. A value that has not changed is the same object.
 * @template T
 * @param {Replay.Tracks<T>} tracks
 * @param {number} step
 */
export function stateAt(tracks, step) {
  const entries = Object.entries(tracks).map(([name, [changes, values]]) => [name, values[lastUpTo(changes, step)]]);
  return /** @type {T} */ (Object.fromEntries(entries));
}

/** @type {(one: Record<string, unknown>, other?: Record<string, unknown>) => boolean} */
export const sameState = (one, other) =>
  other !== undefined && Object.keys(one).every((key) => one[key] === other[key]);
