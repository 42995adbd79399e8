// The field: ground, tokens, engagements, who acts on whom, and a camera over it all.

const CELL = 100;
const TOKEN = 31;
const METER = 48;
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

class Token {
  constructor({ name, label, side }) {
    const rounded = (size) => ({
      x: -size, y: -size, width: 2 * size, height: 2 * size,
      rx: shapeOf(side) === "round" ? size : 0.45 * size,
    });
    const bar = { x: -METER / 2, y: TOKEN - 8, height: 9, rx: 4 };
    this.nose = svg("path", { class: "nose", d: `M${TOKEN - 8} -19L${TOKEN + 17} 0L${TOKEN - 8} 19Z` });
    this.level = svg("rect", { class: "level", ...bar });
    this.gauge = svg("g", { class: "meter" }, svg("rect", { class: "empty", width: METER, ...bar }), this.level);
    this.classes = `token ${seriesOf(side)}`;
    this.element = svg("g", {},
      svg("title", {}, name),
      svg("rect", { class: "halo", ...rounded(TOKEN + 11) }),
      this.nose,
      svg("rect", { class: "body", ...rounded(TOKEN) }),
      svg("path", { class: "cross", d: "M-22 -22L22 22M22 -22L-22 22" }),
      svg("text", { y: 9 }, label),
      this.gauge);
  }

  draw({ at, out, facing, gauges }, spot, role) {
    this.element.setAttribute("class", `${this.classes} ${at ? out || "" : "absent"} ${role}`);
    if (!at) return;
    this.element.style.transform = `translate(${spot.x}px, ${spot.y}px) scale(${spot.scale})`;
    const [from, toward] = [centreOf(at), centreOf(facing ?? at)];
    const [across, down] = [toward[0] - from[0], toward[1] - from[1]];
    this.nose.classList.toggle("absent", !across && !down);
    this.nose.style.transform = `rotate(${Math.atan2(down, across)}rad)`;
    this.gauge.classList.toggle("absent", !gauges?.length);
    if (gauges?.length) this.level.setAttribute("width", METER * fullness(gauges[0]));
  }
}

/** Where each token goes. Those who share a cell shrink and stand in a ring. */
function spotsFor(states) {
  const crowds = new Map();
  const crowdOf = ({ at, out }) => `${at} ${Boolean(out)}`;
  for (const state of states) crowds.set(crowdOf(state), [...(crowds.get(crowdOf(state)) ?? []), state]);
  return states.map((state) => {
    const crowd = crowds.get(crowdOf(state));
    const [x, y] = centreOf(state.at ?? [0, 0]);
    const angle = 2 * Math.PI * (crowd.indexOf(state) / crowd.length - 3 / 8);
    const reach = crowd.length > 1 ? 0.26 * CELL : 0;
    const scale = (state.out ? 0.85 : 1) * (crowd.length > 1 ? 0.95 / Math.sqrt(crowd.length) : 1);
    return { x: x + reach * Math.cos(angle), y: y + reach * Math.sin(angle), scale };
  });
}

/** An arrow that bows to one side, so that it shows even between neighbours. */
function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [inset, side, bow] = [Math.min(14, length / 4), -TOKEN - 4, Math.min(0.36 * length, CELL)];
  const lean = Math.atan2(bow, length / 2 - inset) * (180 / Math.PI);
  const shaft = `M${inset} ${side}Q${length / 2} ${side - bow} ${length - inset} ${side}`;
  const head = { d: "M11 0L-13 -12L-13 12Z", transform: `translate(${length - inset} ${side}) rotate(${lean})` };
  const place = `translate(${from.x} ${from.y}) rotate(${angle * (180 / Math.PI)})`;
  return svg("g", { class: "arrow", transform: place },
    svg("path", { class: "casing", d: shaft }),
    svg("path", { class: "head", ...head }),
    svg("path", { class: "shaft", d: shaft }));
}

class Field {
  tokens = fight.combatants.map((combatant) => new Token(combatant));
  layers = { links: svg("path", { class: "links" }), out: svg("g", {}), standing: svg("g", {}), arrow: svg("g", {}) };
  wholeMap = boxRound(mapCells.map(centreOf), 0.7 * CELL);

  constructor() {
    const { out, links, standing, arrow } = this.layers;
    refill(byId("world"), mapCells.length ? mappedGround() : openGround(), out, links, standing, arrow);
    byId("close-up").checked = scaleToFit(this.wideShot(0)) * CELL < SMALLEST_LEGIBLE_CELL;
  }

  draw(index, states) {
    const { who, target } = steps[index];
    const spots = spotsFor(states);
    this.tokens.forEach((token, at) => {
      const layer = states[at].out ? this.layers.out : this.layers.standing;
      if (token.element.parentNode !== layer) layer.append(token.element);
      token.draw(states[at], spots[at], roleOf(at, steps[index]));
    });
    const link = (one, other) => (one < other ? `M${spots[one].x} ${spots[one].y}L${spots[other].x} ${spots[other].y}` : "");
    const links = states.flatMap((state, at) => (state.links ?? []).map((other) => link(at, other)));
    this.layers.links.setAttribute("d", links.join(""));
    refill(this.layers.arrow, spots[who] && spots[target] && who !== target && arrow(spots[who], spots[target]));
    this.focus = spots[who] ?? this.focus ?? spots[0];
    this.aim(byId("close-up").checked && this.focus ? this.closeUp() : this.wideShot(roundOf(index)));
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

  aim(box) {
    const { width, height } = byId("field").getBoundingClientRect();
    const [left, top, right, bottom] = box;
    const scale = Math.min(scaleToFit(box), LARGEST_CELL / CELL);
    const [x, y] = [width - scale * (left + right), height - scale * (top + bottom)];
    byId("world").style.transform = `translate(${x / 2}px, ${y / 2}px) scale(${scale})`;
  }
}
