// The list of lines, which follows the player.

import { byId, h, sure } from "../../web/site/scripts/dom.js";
import { jump } from "./elements.js";
import { fight, roundOf, seriesOf, steps } from "./fight.js";

const MOST_LINES = 1500;

export class Narration {
  list = byId("lines");
  /** @type {number[]} */
  stops = [];
  /** @type {Map<number, HTMLElement>} */
  lines = new Map();
  /** @type {number | "all" | null} */
  listed = null;
  /** @type {HTMLElement | undefined} */
  current;

  /**
   * `stops` are the steps to list. A long fight lists one round's at a time, and every heading.
   * @param {number[]} stops
   */
  arrange(stops) {
    this.stops = stops;
    this.listed = null;
  }

  /** @param {number} index */
  draw(index) {
    const round = this.stops.length > MOST_LINES ? roundOf(index) : "all";
    const hadFocus = this.list.contains(document.activeElement);
    if (round !== this.listed) this.fill(round);
    this.current?.removeAttribute("aria-current");
    this.current?.querySelector("button")?.setAttribute("tabindex", "-1");
    this.current = sure(this.lines.get(index));
    this.current.setAttribute("aria-current", "step");
    const line = sure(this.current.querySelector("button"));
    line.removeAttribute("tabindex");
    if (hadFocus) line.focus({ preventScroll: true });
    this.reveal(this.current);
  }

  /** @param {number | "all"} round */
  fill(round) {
    /** @param {number} index */
    const wanted = (index) => round === "all" || steps[index].kind === "round" || roundOf(index) === round;
    this.lines = new Map(this.stops.filter(wanted).map((index) => [index, lineFor(index)]));
    this.list.replaceChildren();
    for (const line of this.lines.values()) this.list.append(line);
    this.listed = round;
  }

  /**
   * Scrolls the list alone. `scrollIntoView` would drag the page along on a phone.
   * @param {HTMLElement} line
   */
  reveal({ offsetTop, offsetHeight }) {
    const { scrollTop, clientHeight } = this.list;
    if (offsetTop < scrollTop || offsetTop + offsetHeight > scrollTop + clientHeight) {
      this.list.scrollTop = offsetTop - clientHeight / 3;
    }
  }
}

/** @param {number} index */
function lineFor(index) {
  const { text, kind = "line", minor, who, during, change } = steps[index];
  const side = who === undefined ? "" : seriesOf(fight.combatants[who].side);
  const bracket = during === index ? "at-once heading" : during ? "at-once" : "";
  const button = jump(index, "", text, during === index && h("span.pill", "all at once"), changeNote(change));
  button.tabIndex = -1;
  return h(`li.is-${kind} ${minor ? "minor" : ""} ${side} ${bracket}`, button);
}

/** @param {string} [change] */
export const changeNote = (change) => change && h("span.change", change);
