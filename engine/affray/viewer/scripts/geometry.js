// Where things are on the field, and how large. Lengths are in hundredths of a cell.

import { clamp } from "./tracks.js";

export const CELL = 100;
/** A token's radius. */
export const TOKEN = 31;
const LETTERING = 26;
const MOST_GROWTH = 1.5; // A token then all but fills its cell.
const WANTED_LABEL = 11; // pixels

/** @type {(tiling: Replay.Tiling, cell: Replay.Pair) => Replay.Pair} */
export const centreOf = (tiling, [column, row]) => [
  CELL * (column + (row & 1) * tiling.odd_row_shift),
  CELL * row * tiling.row_height,
];

/** @type {(tiling: Replay.Tiling, cells: Replay.Pair[]) => string} */
export const outlineOf = (tiling, cells) =>
  cells
    .map((cell) => {
      const [x, y] = centreOf(tiling, cell);
      const corners = tiling.corners.map(([dx, dy]) => `${(x + CELL * dx).toFixed(1)} ${(y + CELL * dy).toFixed(1)}`);
      return `M${corners.join("L")}Z`;
    })
    .join("");

/**
 * The cell at a point, which on squares and hexes alike has the nearest centre.
 * @param {Replay.Tiling} tiling
 * @param {Replay.Pair} point
 */
export function nearestCell(tiling, point) {
  const [column, row] = [Math.round(point[0] / CELL), Math.round(point[1] / CELL / tiling.row_height)];
  /** @param {Replay.Pair} cell */
  const distance = (cell) => Math.hypot(...centreOf(tiling, cell).map((each, axis) => each - point[axis]));
  const near = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [column + across, row + down]));
  return near.reduce((best, each) => (distance(each) < distance(best) ? each : best));
}

/** @type {(points: Replay.Pair[], margin: number) => Replay.Box} */
export const boxRound = (points, margin) =>
  points.reduce(
    ([left, top, right, bottom], [x, y]) => [
      Math.min(left, x - margin),
      Math.min(top, y - margin),
      Math.max(right, x + margin),
      Math.max(bottom, y + margin),
    ],
    [Infinity, Infinity, -Infinity, -Infinity],
  );

/** @param {Replay.Box} box */
export const cornersOf = ([left, top, right, bottom]) => [
  [left, top],
  [right, bottom],
];

/**
 * Tokens grow as the camera draws back, so that their labels can still be read.
 * @param {number} zoom Pixels to a unit of length.
 */
export const growthAt = (zoom) => clamp(WANTED_LABEL / (LETTERING * zoom), 1, MOST_GROWTH);

/**
 * A label's size, as far as its token has room. East Asian letters and symbols are about twice as wide.
 * @param {string} label
 * @param {number} zoom Pixels to a unit of the token's own length.
 */
export function letteringOf(label, zoom) {
  const widths = [...label.replace(/\p{M}/gu, "")].map((letter) => (letter > "\u2E7F" ? 1 : 0.62));
  const room =
    (1.75 * TOKEN) /
    Math.max(
      1.2,
      widths.reduce((sum, width) => sum + width, 0),
    );
  return Math.min(room, Math.max(LETTERING, WANTED_LABEL / zoom));
}

/**
 * Where each token goes. Those who share a cell shrink and stand in a ring.
 * @param {Replay.Tiling} tiling
 * @param {Replay.State[]} states
 * @returns {Replay.Spot[]}
 */
export function spotsFor(tiling, states) {
  /** @type {Record<string, Replay.State[]>} */
  const crowds = {};
  /** @param {Replay.State} state */
  const crowdOf = ({ at, out }) => `${at} ${Boolean(out)}`;
  for (const state of states) crowds[crowdOf(state)] = [...(crowds[crowdOf(state)] ?? []), state];
  return states.map((state) => {
    const crowd = crowds[crowdOf(state)];
    const [x, y] = centreOf(tiling, state.at ?? [0, 0]);
    const angle = 2 * Math.PI * (crowd.indexOf(state) / crowd.length - 3 / 8);
    const reach = crowd.length > 1 ? 0.26 * CELL : 0;
    const scale = (state.out ? 0.85 : 1) * (crowd.length > 1 ? 0.95 / Math.sqrt(crowd.length) : 1);
    return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle), scale };
  });
}
