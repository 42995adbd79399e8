// The tokens on the field, and the arrows between them.

import { svg } from "../../web/site/scripts/dom.js";
import { film, seriesOf } from "./fight.js";
import { CELL, centreOf, growthAt, letteringOf, TOKEN } from "./geometry.js";
import { fullness, shapeOf } from "./pieces.js";

const METER = 48;

export class Token {
  /**
   * @param {Replay.Combatant} combatant
   * @param {number} index
   */
  constructor({ name, label, side }, index) {
    /** @param {number} size */
    const rounded = (size) => ({
      x: -size,
      y: -size,
      width: 2 * size,
      height: 2 * size,
      rx: shapeOf(side) === "round" ? size : 0.45 * size,
    });
    const bar = { x: -METER / 2, y: TOKEN - 8, height: 9, rx: 4 };
    this.nose = svg("path", { class: "nose", d: `M${TOKEN - 8} -19L${TOKEN + 17} 0L${TOKEN - 8} 19Z` });
    this.level = svg("rect", { class: "level", ...bar });
    this.gauge = svg("g", { class: "meter" }, svg("rect", { class: "empty", width: METER, ...bar }), this.level);
    this.label = label;
    this.text = svg("text", {}, label);
    this.effects = svg("text", { class: "effects", y: -TOKEN + 6 });
    this.classes = `token ${seriesOf(side)}`;
    this.element = svg(
      "g",
      { "data-combatant": index },
      svg("title", {}, name),
      svg("rect", { class: "halo", ...rounded(TOKEN + 11) }),
      this.nose,
      svg("rect", { class: "body", ...rounded(TOKEN) }),
      svg("path", { class: "cross", d: "M-22 -22L22 22M22 -22L-22 22" }),
      this.text,
      this.gauge,
      this.effects,
    );
  }

  /**
   * @param {Replay.State} state
   * @param {Replay.Spot} spot
   * @param {string} role
   * @param {number} zoom
   */
  draw({ at, out, facing, gauges, effects = [] }, spot, role, zoom) {
    this.element.setAttribute("class", `${this.classes} ${at ? out || "" : "absent"} ${role}`);
    if (!at) return;
    // The latest is named, and the sheet has them all.
    this.effects.textContent = `${effects.at(-1) ?? ""}${effects.length > 1 ? ` +${effects.length - 1}` : ""}`;
    const scale = spot.scale * growthAt(zoom);
    const size = letteringOf(this.label, scale * zoom);
    this.text.setAttribute("font-size", `${size}`);
    this.text.setAttribute("y", `${0.35 * size}`);
    this.element.style.transform = `translate(${spot.x}px, ${spot.y}px) scale(${scale})`;
    const [from, toward] = [centreOf(film.tiling, at), centreOf(film.tiling, facing ?? at)];
    const [across, down] = [toward[0] - from[0], toward[1] - from[1]];
    this.nose.classList.toggle("absent", !across && !down);
    this.nose.style.transform = `rotate(${Math.atan2(down, across)}rad)`;
    this.gauge.classList.toggle("absent", !gauges?.length);
    if (gauges?.length) this.level.setAttribute("width", `${METER * fullness(gauges[0])}`);
  }
}

/**
 * An arrow that bows to one side, so that it shows even between neighbours.
 * @param {Replay.Spot} from
 * @param {Replay.Spot} to
 */
export function arrow(from, to) {
  const length = Math.hypot(to.x - from.x, to.y - from.y);
  const angle = Math.atan2(to.y - from.y, to.x - from.x);
  const [inset, side, bow] = [Math.min(14, length / 4), -TOKEN - 4, Math.min(0.36 * length, CELL)];
  const lean = Math.atan2(bow, length / 2 - inset) * (180 / Math.PI);
  const shaft = `M${inset} ${side}Q${length / 2} ${side - bow} ${length - inset} ${side}`;
  const head = { d: "M11 0L-13 -12L-13 12Z", transform: `translate(${length - inset} ${side}) rotate(${lean})` };
  const place = `translate(${from.x} ${from.y}) rotate(${angle * (180 / Math.PI)})`;
  return svg(
    "g",
    { class: "arrow", transform: place },
    svg("path", { class: "casing", d: shaft }),
    svg("path", { class: "head", ...head }),
    svg("path", { class: "shaft", d: shaft }),
  );
}
