import assert from "node:assert/strict";
import { test } from "node:test";
import {
  boxRound,
  centreOf,
  growthAt,
  letteringOf,
  nearestCell,
  spotsFor,
} from "../../../engine/affray/viewer/scripts/geometry.js";
import { consequencesIn, simultaneousWith } from "../../../engine/affray/viewer/scripts/links.js";
import { lastUpTo, sameState, stateAt } from "../../../engine/affray/viewer/scripts/tracks.js";

const SQUARES = { row_height: 1, odd_row_shift: 0 };
const HEXES = { row_height: 0.866, odd_row_shift: 0.5 };

test("the last number up to a limit is found at the edges too", () => {
  assert.deepEqual(
    [1, 2, 4, 5, 99].map((limit) => lastUpTo([2, 5, 9], limit)),
    [-1, 0, 0, 1, 2],
  );
  assert.equal(lastUpTo([], 3), -1);
});

test("a track holds its value until it changes, and has none before it starts", () => {
  const tracks = {
    at: [
      [0, 4],
      [
        [0, 0],
        [1, 0],
      ],
    ],
    out: [[6], ["fled"]],
  };
  assert.deepEqual(stateAt(tracks, 3), { at: [0, 0], out: undefined });
  assert.deepEqual(stateAt(tracks, 6), { at: [1, 0], out: "fled" });
  assert.ok(sameState(stateAt(tracks, 4), stateAt(tracks, 5)));
  assert.ok(!sameState(stateAt(tracks, 5), stateAt(tracks, 6)));
  assert.ok(!sameState(stateAt(tracks, 0), undefined));
});

test("a roll leads once to each line that rests on it, directly or through a term", () => {
  const steps = [{}, {}, { because: [1], sums: [0] }, { sums: [0] }, { because: [2] }];
  const workings = [{ terms: [{ rolls: [1] }, {}] }];
  assert.deepEqual(consequencesIn({ steps, workings }), [[], [2, 3], [4], [], []]);
});

test("simultaneous lines leave out the heading, the rolls and the next run", () => {
  const steps = [{}, { during: 1 }, { during: 1 }, { during: 1, minor: true }, { during: 1 }, { during: 5 }];
  assert.deepEqual(
    [0, 1, 2, 5].map((at) => simultaneousWith(steps, at)),
    [[], [2, 4], [4], []],
  );
});

test("a click finds its cell on squares and on hexes, left of the origin too", () => {
  assert.deepEqual(nearestCell(SQUARES, [149, -51]), [1, -1]);
  assert.deepEqual(centreOf(HEXES, [0, -1]), [50, -86.6]);
  assert.deepEqual(nearestCell(HEXES, [90, 86]), [0, 1]);
  assert.deepEqual(nearestCell(HEXES, [110, 86]), [1, 1]);
});

test("a box holds every point and the margin", () => {
  assert.deepEqual(
    boxRound(
      [
        [0, 5],
        [-3, 9],
      ],
      1,
    ),
    [-4, 4, 1, 10],
  );
});

test("two who stand in one cell are drawn apart, and the fallen do not crowd them", () => {
  const [one, other, fallen] = spotsFor(SQUARES, [{ at: [2, 0] }, { at: [2, 0] }, { at: [2, 0], out: "fallen" }]);
  assert.ok(Math.hypot(one.x - other.x, one.y - other.y) >= 31 * (one.scale + other.scale));
  assert.deepEqual([fallen.x, fallen.y], [200, 0]);
});

test("in cells of 19 pixels a label has 11, and its token stays within its cell", () => {
  const grown = 0.19 * growthAt(0.19);
  assert.ok(letteringOf("O2", grown) * grown >= 10.99);
  assert.ok(62 * growthAt(0.01) < 100);
  assert.equal(growthAt(0.76), 1);
  assert.ok(3 * letteringOf("守衛兵", grown) <= 62);
});
