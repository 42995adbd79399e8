// The field: ground, tokens, engagements, who acts on whom, and a camera over it all.

const CLOSE_UP = 6 * CELL;
const LARGEST_CELL = 76; // pixels
const SMALLEST_CELL_OF_A_WHOLE_MAP = 34; // pixels
const SMALLEST_LEGIBLE_CELL = 14; // pixels

function centreOf([column, row]) {
  const { odd_row_shift: shift, row_height: height } = film.tiling;
  return [CELL * (column + (row & 1) * shift), CELL * row * height];
}

function outlineOf(cell) {
  const [x, y] = centreOf(cell);
  const corner = ([dx, dy]) => `${(x + CELL * dx).toFixed(1)} ${(y + CELL * dy).toFixed(1)}`;
  return `M${film.tiling.corners.map(corner).join("L")}Z`;
}

/** The box round some points, as left, top, right and bottom. */
function boxRound(points, margin) {
  const widen = ([left, top, right, bottom], [x, y]) => [
    Math.min(left, x - margin), Math.min(top, y - margin),
    Math.max(right, x + margin), Math.max(bottom, y + margin),
  ];
  return points.reduce(widen, [Infinity, Infinity, -Infinity, -Infinity]);
}

const cornersOf = ([left, top, right, bottom]) => [[left, top], [right, bottom]];

function scaleToFit([left, top, right, bottom]) {
  const { width, height } = byId("field").getBoundingClientRect();
  return Math.min(width / (right - left), height / (bottom - top));
}

const mapCells = fight.walls.flatMap((row, y) => row.map((_, x) => [x, y]));

function mappedGround() {
  const isWall = ([x, y]) => fight.walls[y][x];
  const path = (kind, cells) => svg("path", { class: kind, d: cells.map(outlineOf).join("") });
  return [path("floor", mapCells.filter((cell) => !isWall(cell))), path("wall", mapCells.filter(isWall))];
}

function openGround() {
  const cells = [-1, 0, 1].flatMap((column) => [0, 1, 2].map((row) => [column, row]));
  const tile = { width: CELL, height: 2 * CELL * film.tiling.row_height };
  const trodden = film.combatants.flatMap(({ at }) => at[1].map(centreOf));
  const [x, y, right, bottom] = boxRound([[0, 0], ...trodden], 200 * CELL);
  return [
    svg("pattern", { id: "tiles", patternUnits: "userSpaceOnUse", ...tile },
      svg("path", { class: "floor", d: cells.map(outlineOf).join("") })),
    svg("rect", { x, y, width: right - x, height: bottom - y, fill: "url(#tiles)" }),
  ];
}

class Field {
  tokens = fight.combatants.map((combatant, index) => new Token(combatant, index));
  layers = {
    offered: svg("path", { class: "offered-cells" }),
    out: svg("g", {}),
    links: svg("path", { class: "links" }),
    meanwhile: svg("g", { class: "meanwhile" }),
    standing: svg("g", {}),
    arrow: svg("g", {}),
  };
  offered = [];
  wholeMap = boxRound(mapCells.map(centreOf), 0.7 * CELL);

  constructor() {
    refill(byId("world"), mapCells.length ? mappedGround() : openGround(), Object.values(this.layers));
    const cell = scaleToFit(this.wideShot(0)) * CELL;
    // In a frame that has no size yet, nothing can be told.
    byId("close-up").checked = cell > 0 && cell < SMALLEST_LEGIBLE_CELL;
  }

  draw(index, states) {
    const { who } = steps[index];
    const spots = spotsFor(states);
    this.tokens.forEach((token, at) => {
      const layer = states[at].out ? this.layers.out : this.layers.standing;
      if (token.element.parentNode !== layer) layer.append(token.element);
      token.draw(states[at], spots[at], roleOf(at, steps[index]));
    });
    const link = (one, other) => (one < other ? `M${spots[one].x} ${spots[one].y}L${spots[other].x} ${spots[other].y}` : "");
    const links = states.flatMap((state, at) => (state.links ?? []).map((other) => link(at, other)));
    this.layers.links.setAttribute("d", links.join(""));
    const arrowFor = (at) => {
      const [from, to] = [spots[steps[at].who], spots[steps[at].target]];
      return from && to && from !== to && arrow(from, to);
    };
    refill(this.layers.meanwhile, simultaneousWith(index).map(arrowFor));
    refill(this.layers.arrow, arrowFor(index));
    this.focus = spots[who] ?? this.focus ?? spots[0];
    this.aim(byId("close-up").checked && this.focus ? this.closeUp() : this.wideShot(roundOf(index)));
  }

  /** Marks cells as ones to click. The camera keeps them in view. */
  offer(cells) {
    this.offered = cells;
    this.layers.offered.setAttribute("d", cells.map(outlineOf).join(""));
  }

  /** The cell under a pointer, which on squares and hexes alike has the nearest centre. */
  cellAt({ clientX, clientY }) {
    const { left, top } = byId("field").getBoundingClientRect();
    const { x, y, scale } = this.camera;
    const point = [(clientX - left - x) / scale, (clientY - top - y) / scale];
    const [column, row] = [Math.round(point[0] / CELL), Math.round(point[1] / CELL / film.tiling.row_height)];
    const distance = (cell) => Math.hypot(...centreOf(cell).map((each, axis) => each - point[axis]));
    const near = [-1, 0, 1].flatMap((across) => [-1, 0, 1].map((down) => [column + across, row + down]));
    const cell = near.reduce((best, each) => (distance(each) < distance(best) ? each : best));
    return !mapCells.length || fight.walls[cell[1]]?.[cell[0]] !== undefined ? cell : null;
  }

  closeUp() {
    return boxRound([[this.focus.x, this.focus.y]], CLOSE_UP / 2);
  }

  /** The whole map if it is legible; otherwise all the ground trodden in this round. */
  wideShot(round) {
    if (mapCells.length && scaleToFit(this.wholeMap) * CELL >= SMALLEST_CELL_OF_A_WHOLE_MAP) return this.wholeMap;
    const [first, last] = [roundStarts[round], roundEnd(round)];
    const cells = film.combatants
      .filter((tracks) => stateAt(tracks, first).out !== "fled")
      .flatMap(({ at: [changes, values] }) =>
        values.slice(Math.max(0, lastUpTo(changes, first)), lastUpTo(changes, last) + 1));
    return boxRound(cells.length ? cells.map(centreOf) : [[0, 0]], CELL);
  }

  aim(shot) {
    const corners = this.offered.flatMap((cell) => cornersOf(boxRound([centreOf(cell)], 0.7 * CELL)));
    const box = boxRound([...cornersOf(shot), ...corners], 0);
    const { width, height } = byId("field").getBoundingClientRect();
    const [left, top, right, bottom] = box;
    const scale = Math.min(scaleToFit(box), LARGEST_CELL / CELL);
    const [x, y] = [(width - scale * (left + right)) / 2, (height - scale * (top + bottom)) / 2];
    this.camera = { x, y, scale };
    byId("world").style.transform = `translate(${x}px, ${y}px) scale(${scale})`;
  }
}
