// The field: ground, tokens, engagements, who acts on whom, and a camera over it all.

import { byId, refill, svg } from "../../web/site/scripts/dom.js";
import { closeUpBox } from "./elements.js";
import { fight, film, roundEnd, roundOf, roundStarts, steps } from "./fight.js";
import {
  boxRound,
  CELL,
  centreOf,
  cornersOf,
  growthAt,
  letteringOf,
  nearestCell,
  outlineOf,
  spotsFor,
} from "./geometry.js";
import { roleOf, simultaneousWith } from "./links.js";
import { arrow, Token } from "./tokens.js";
import { lastUpTo, stateAt } from "./tracks.js";

const CLOSE_UP = 6 * CELL;
const LARGEST_CELL = 76; // pixels
const SMALLEST_CELL_OF_A_WHOLE_MAP = 34; // pixels
const SMALLEST_LEGIBLE_LABEL = 9; // pixels

/** @param {Replay.Pair} cell */
const centre = (cell) => centreOf(film.tiling, cell);

/** @param {Replay.Box} box */
function scaleToFit([left, top, right, bottom]) {
  const { width, height } = byId("field").getBoundingClientRect();
  return Math.min(width / (right - left), height / (bottom - top));
}

const mapCells = fight.walls.flatMap((row, y) => row.map((_, x) => [x, y]));

function mappedGround() {
  return ["floor", "wall"].map((kind, isWall) =>
    svg("path", {
      class: kind,
      d: outlineOf(
        film.tiling,
        mapCells.filter(([x, y]) => fight.walls[y][x] === isWall),
      ),
    }),
  );
}

function openGround() {
  const cells = [-1, 0, 1].flatMap((column) => [0, 1, 2].map((row) => [column, row]));
  const tile = { width: CELL, height: 2 * CELL * film.tiling.row_height };
  const trodden = film.combatants.flatMap(({ at }) => at?.[1].map(centre) ?? []);
  const [x, y, right, bottom] = boxRound([[0, 0], ...trodden], 200 * CELL);
  return [
    svg(
      "pattern",
      { id: "tiles", patternUnits: "userSpaceOnUse", ...tile },
      svg("path", { class: "floor", d: outlineOf(film.tiling, cells) }),
    ),
    svg("rect", { x, y, width: right - x, height: bottom - y, fill: "url(#tiles)" }),
  ];
}

/**
 * Ground that something covers.
 * @param {Replay.Area} area
 */
function areaOf({ label, cells }) {
  if (!cells.length) return null;
  const [left, top, right, bottom] = boxRound(cells.map(centre), 0);
  return svg(
    "g",
    { class: "area" },
    svg("path", { d: outlineOf(film.tiling, cells) }),
    svg("text", { x: (left + right) / 2, y: (top + bottom + CELL) / 2 }, label),
  );
}

export class Field {
  tokens = fight.combatants.map((combatant, index) => new Token(combatant, index));
  layers = {
    areas: svg("g", {}),
    offered: svg("path", { class: "offered-cells" }),
    out: svg("g", {}),
    links: svg("path", { class: "links" }),
    meanwhile: svg("g", { class: "meanwhile" }),
    standing: svg("g", {}),
    arrow: svg("g", {}),
  };
  /** @type {Replay.Pair[]} */
  offered = [];
  camera = { x: 0, y: 0, scale: 1 };
  /** @type {Replay.Spot | undefined} */
  focus;
  wholeMap = boxRound(mapCells.map(centre), 0.7 * CELL);

  constructor() {
    refill(byId("world"), mapCells.length ? mappedGround() : openGround(), Object.values(this.layers));
    const zoom = scaleToFit(this.wideShot(0));
    const grown = zoom * growthAt(zoom);
    // In a frame that has no size yet, nothing can be told.
    closeUpBox.checked =
      zoom > 0 && fight.combatants.some(({ label }) => letteringOf(label, grown) * grown < SMALLEST_LEGIBLE_LABEL);
  }

  /**
   * @param {number} index
   * @param {Replay.State[]} states
   */
  draw(index, states) {
    const { who = -1 } = steps[index];
    const spots = spotsFor(film.tiling, states);
    this.focus = spots[who] ?? this.focus ?? spots[0];
    const isClose = closeUpBox.checked && this.focus;
    this.aim(isClose ? boxRound([[this.focus.x, this.focus.y]], CLOSE_UP / 2) : this.wideShot(roundOf(index)));
    refill(this.layers.areas, (stateAt(film.table, index).areas ?? []).map(areaOf));
    this.tokens.forEach((token, at) => {
      const layer = states[at].out ? this.layers.out : this.layers.standing;
      if (token.element.parentNode !== layer) layer.append(token.element);
      token.draw(states[at], spots[at], roleOf(at, steps[index]), this.camera.scale);
    });
    /** @type {(one: number, other: number) => string} */
    const link = (one, other) =>
      one < other ? `M${spots[one].x} ${spots[one].y}L${spots[other].x} ${spots[other].y}` : "";
    const links = states.flatMap((state, at) => (state.links ?? []).map((other) => link(at, other)));
    this.layers.links.setAttribute("d", links.join(""));
    /** @param {number} at */
    const arrowFor = (at) => {
      const [from, to] = [spots[steps[at].who ?? -1], spots[steps[at].target ?? -1]];
      return from && to && from !== to && arrow(from, to);
    };
    refill(this.layers.meanwhile, simultaneousWith(steps, index).map(arrowFor));
    refill(this.layers.arrow, arrowFor(index));
  }

  /**
   * Marks cells as ones to click. The camera keeps them in view.
   * @param {Replay.Pair[]} cells
   */
  offer(cells) {
    this.offered = cells;
    this.layers.offered.setAttribute("d", outlineOf(film.tiling, cells));
  }

  /**
   * The cell under a pointer, if it is on the map.
   * @param {MouseEvent} event
   */
  cellAt({ clientX, clientY }) {
    const { left, top } = byId("field").getBoundingClientRect();
    const { x, y, scale } = this.camera;
    const cell = nearestCell(film.tiling, [(clientX - left - x) / scale, (clientY - top - y) / scale]);
    return !mapCells.length || fight.walls[cell[1]]?.[cell[0]] !== undefined ? cell : null;
  }

  /**
   * The whole map if it is legible; otherwise all the ground trodden in this round.
   * @param {number} round
   */
  wideShot(round) {
    if (mapCells.length && scaleToFit(this.wholeMap) * CELL >= SMALLEST_CELL_OF_A_WHOLE_MAP) return this.wholeMap;
    const [first, last] = [roundStarts[round], roundEnd(round)];
    const cells = film.combatants
      .filter((tracks) => stateAt(tracks, first).out !== "fled")
      .flatMap(({ at: [changes, values] = [[], []] }) =>
        values.slice(Math.max(0, lastUpTo(changes, first)), lastUpTo(changes, last) + 1),
      );
    return boxRound(cells.length ? cells.map(centre) : [[0, 0]], CELL);
  }

  /** @param {Replay.Box} shot */
  aim(shot) {
    const corners = this.offered.flatMap((cell) => cornersOf(boxRound([centre(cell)], 0.7 * CELL)));
    const box = boxRound([...cornersOf(shot), ...corners], 0);
    const { width, height } = byId("field").getBoundingClientRect();
    const [left, top, right, bottom] = box;
    const scale = Math.min(scaleToFit(box), LARGEST_CELL / CELL);
    const [x, y] = [(width - scale * (left + right)) / 2, (height - scale * (top + bottom)) / 2];
    this.camera = { x, y, scale };
    byId("world").style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }
}
