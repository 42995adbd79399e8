// The scrubber, with the rounds under it and the chances above, all on one scale.

import { byId, h, refill, svg } from "../../web/site/scripts/dom.js";
import { scrubber } from "./elements.js";
import { fight, lastStep, roundEnd, roundName, roundOf, roundStarts, seriesOf, steps } from "./fight.js";
import { shapeOf } from "./pieces.js";
import { clamp, lastUpTo } from "./tracks.js";

const THUMB = 16;
const DASHES = ["none", "7 3", "2 3"];

const changedSteps = [...steps.keys()].filter((index) => steps[index].change);

export class Timeline {
  /** @type {number[]} */
  stops = [];
  width = THUMB;

  /**
   * Draws all that depends on the width or on `stops`, the steps that the scrubber can reach.
   * @param {number[]} stops
   */
  arrange(stops) {
    this.stops = stops;
    this.width = Math.max(THUMB, scrubber.getBoundingClientRect().width);
    scrubber.max = `${stops.length - 1}`;
    this.drawRounds();
    if (fight.chances.points.length) this.drawChances();
  }

  /** @param {number} step */
  x(step) {
    return THUMB / 2 + ((this.width - THUMB) * lastUpTo(this.stops, step)) / (this.stops.length - 1 || 1);
  }

  /**
   * A round's chances belong where the next round starts.
   * @param {number} round
   */
  xAfter(round) {
    return this.x(round ? (roundStarts[round + 1] ?? lastStep) : 0);
  }

  drawRounds() {
    let free = -Infinity;
    /**
     * @param {number} step
     * @param {number} at
     */
    const mark = (step, at) => {
      const [x, round] = [this.x(step), at + 1];
      const label = at ? `${round}` : roundName(round);
      const room = 8 + 7 * label.length;
      const fits = x >= free && x + room <= this.width;
      if (fits) free = x + room;
      return [svg("path", { d: `M${x} 0v${fits ? 15 : 4}` }), fits && svg("text", { x: x + 4, y: 14 }, label)];
    };
    refill(
      byId("rounds"),
      roundStarts.slice(1).map(mark),
      changedSteps.map((step) => this.changeMark(step)),
    );
  }

  /**
   * A diamond that points up at the scrubber, where a branch was changed.
   * @param {number} step
   */
  changeMark(step) {
    const diamond = { class: "changed", d: `M${this.x(step)} -5l6 6l-6 6l-6 -6z`, "data-step": step };
    return svg("path", diamond, svg("title", {}, steps[step].change));
  }

  drawChances() {
    const { points, fights, turn } = fight.chances;
    const { height } = byId("chances").getBoundingClientRect();
    /** @param {number} share */
    const y = (share) => 6 + (height - 12) * (1 - share);
    /** @param {number} share */
    const level = (share) => [
      svg("path", { class: "grid", d: `M${this.x(0)} ${y(share)}H${this.width - THUMB / 2}` }),
      svg("text", { class: "level", x: 0, y: y(share) + 4 }, `${100 * share}%`),
    ];
    /**
     * @param {{ name: string }} named
     * @param {number} side
     */
    const curve = ({ name }, side) => {
      const places = points.map(({ round, wins }) => [this.xAfter(round), y(wins[side] / fights)]);
      /** @type {(place: Replay.Pair, at: number) => SVGElement} */
      const dot = ([x, y], at) =>
        svg(
          "rect",
          { x: x - 3.5, y: y - 3.5, width: 7, height: 7, rx: shapeOf(side) === "round" ? 4 : 1 },
          svg("title", {}, `${name}: ${points[at].figures[side]} ${whenOf(points[at])}`),
        );
      return svg(
        "g",
        { class: `curve ${seriesOf(side)}` },
        svg("polyline", { points: places.join(" "), "stroke-dasharray": DASHES[Math.floor(side / 2) % 3] }),
        places.map(dot),
      );
    };
    this.cursor = svg("path", { class: "cursor", d: `M0 0V${height}` });
    refill(
      byId("chances"),
      turn !== null && this.turningPoint(points[turn - 1], points[turn], height),
      [0, 0.5, 1].map(level),
      this.cursor,
      fight.sides.map(curve),
    );
  }

  /**
   * @param {Replay.Chance} before
   * @param {Replay.Chance} after
   * @param {number} height
   */
  turningPoint(before, after, height) {
    const [left, right] = [this.xAfter(before.round), this.xAfter(after.round)];
    const middle = clamp((left + right) / 2, 44, this.width - 44);
    return svg(
      "g",
      { class: "turn" },
      svg("rect", { x: left, y: -14, width: right - left, height: height + 14, rx: 4 }),
      svg("text", { x: middle, y: -2 }, "turning point"),
    );
  }

  /** @param {number} index */
  draw(index) {
    scrubber.valueAsNumber = lastUpTo(this.stops, index);
    scrubber.setAttribute("aria-valuetext", `${roundName(roundOf(index))}: ${steps[index].text}`);
    scrubber.style.setProperty("--played", `${this.x(index)}px`);
    if (!this.cursor) return;
    this.cursor.setAttribute("transform", `translate(${this.x(index)})`);
    const point = fight.chances.points.findLast(({ round }) => roundEnd(round) <= index) ?? fight.chances.points[0];
    /**
     * @param {{ name: string }} named
     * @param {number} side
     */
    const entry = ({ name }, side) =>
      h(`span.${seriesOf(side)}`, h(`i.key ${shapeOf(side)}`), `${name} `, h("b", point.figures[side]));
    refill(byId("odds"), h("span.aside", `Chances ${whenOf(point)}`), fight.sides.map(entry));
  }
}

/** @param {Replay.Chance} point */
const whenOf = ({ round }) => (round ? `after ${fight.unit} ${round}` : "at the start");
