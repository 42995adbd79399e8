// The tokens on the field, and the arrows between them.

const CELL = 100;
const TOKEN = 31;
const METER = 48;
const LETTERING = 26;

/** A longer label gets smaller type. East Asian letters and symbols are about twice as wide. */
function lettering(label) {
  const widths = [...label.replace(/\p{M}/gu, "")].map((letter) => (letter > "\u2E7F" ? 1 : 0.62));
  const size = Math.min(LETTERING, (1.75 * TOKEN) / widths.reduce((sum, width) => sum + width, 0));
  return svg("text", { y: 0.35 * size, "font-size": size }, label);
}

class Token {
  constructor({ name, label, side }, index) {
    const rounded = (size) => ({
      x: -size, y: -size, width: 2 * size, height: 2 * size,
      rx: shapeOf(side) === "round" ? size : 0.45 * size,
    });
    const bar = { x: -METER / 2, y: TOKEN - 8, height: 9, rx: 4 };
    this.nose = svg("path", { class: "nose", d: `M${TOKEN - 8} -19L${TOKEN + 17} 0L${TOKEN - 8} 19Z` });
    this.level = svg("rect", { class: "level", ...bar });
    this.gauge = svg("g", { class: "meter" }, svg("rect", { class: "empty", width: METER, ...bar }), this.level);
    this.classes = `token ${seriesOf(side)}`;
    this.element = svg("g", { "data-combatant": index },
      svg("title", {}, name),
      svg("rect", { class: "halo", ...rounded(TOKEN + 11) }),
      this.nose,
      svg("rect", { class: "body", ...rounded(TOKEN) }),
      svg("path", { class: "cross", d: "M-22 -22L22 22M22 -22L-22 22" }),
      lettering(label),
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
