// Where we are in the fight. Each move is announced on the document as a `moved` event.

import { byId, sure } from "../../web/site/scripts/dom.js";
import { described, detailedBox, speed } from "./elements.js";
import { Field } from "./field.js";
import { film, lastStep, roundName, roundOf, steps } from "./fight.js";
import { Narration } from "./narration.js";
import { Roster } from "./roster.js";
import { drawTable } from "./table.js";
import { Timeline } from "./timeline.js";
import { clamp, lastUpTo, stateAt } from "./tracks.js";
import { drawWayBack, drawWhy } from "./why.js";

const PACE = 1100; // milliseconds a line
const ICONS = { Play: "M4.5 2.5v11L13.5 8z", Pause: "M3.5 3h3v10h-3zM9.5 3h3v10h-3z" };

/** @typedef {{ index: number, detailed: boolean, scroll: number }} Waypoint */

class Player {
  field = new Field();
  roster = new Roster();
  narration = new Narration();
  timeline = new Timeline();
  index = 0;
  explained = -1;
  timer = 0;
  /** @type {number[]} */
  stops = [];
  /**
   * The places from which links were followed to get here, the latest last.
   * @type {Waypoint[]}
   */
  trail = [];

  /** Works out which steps to stop at. The last is always one, whatever its kind. */
  arrange() {
    const detailed = detailedBox.checked;
    this.stops = [...steps.keys()].filter((at) => detailed || !steps[at].minor || at === lastStep);
    this.narration.arrange(this.stops);
    this.resize();
  }

  resize() {
    this.timeline.arrange(this.stops);
    this.show(this.stops[lastUpTo(this.stops, this.index)]);
  }

  /** @param {number} index */
  show(index) {
    this.index = index;
    const states = film.combatants.map((tracks) => stateAt(tracks, index));
    const { during } = steps[index];
    const run = during && during !== index ? ` · ${steps[during].text.replace(/\.$/, "")}` : "";
    byId("when").textContent = roundName(roundOf(index)) + run;
    byId("when").hidden = steps[index].kind === "round";
    byId("now").textContent = steps[index].text;
    this.roster.draw(index, states);
    drawTable(index, states);
    this.field.draw(index, states);
    this.narration.draw(index);
    this.timeline.draw(index);
    drawWayBack(this.trail.at(-1));
    // Drawing the same step again, as on a resize, must not close a term that is being read.
    if (index === this.explained) return;
    this.explained = index;
    drawWhy(index);
    document.dispatchEvent(new Event("moved"));
  }

  /**
   * Follows a link, so that `retrace` can come back to the same part of the same explanation.
   * @param {number} index
   */
  follow(index) {
    const here = { index: this.index, detailed: detailedBox.checked, scroll: byId("working").scrollTop };
    this.goTo(index, [...this.trail, here]);
  }

  retrace() {
    if (!this.trail.length) return;
    const { index, detailed, scroll } = sure(this.trail.pop());
    this.index = index;
    detailedBox.checked = detailed;
    this.arrange();
    byId("working").scrollTop = scroll;
  }

  /**
   * Goes to any step, switching the rolls and declarations on if it is one of them.
   * @param {number} index
   * @param {Waypoint[]} trail
   */
  goTo(index, trail = []) {
    this.pause();
    this.trail = trail;
    if (this.stops.includes(index)) return this.show(index);
    this.index = index;
    detailedBox.checked = true;
    this.arrange();
  }

  /** @param {number} count */
  stopAfter(count) {
    return this.stops[clamp(lastUpTo(this.stops, this.index) + count, 0, this.stops.length - 1)];
  }

  play() {
    this.trail = [];
    if (this.index === lastStep) this.show(0);
    const advance = () => {
      this.show(this.stopAfter(1));
      if (this.index === lastStep) this.pause();
      else this.timer = setTimeout(advance, PACE / Number(speed.value));
    };
    this.timer = setTimeout(advance, PACE / 4);
    this.offer("Pause");
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = 0;
    this.offer("Play");
  }

  /** @param {keyof typeof ICONS} action */
  offer(action) {
    described(action, byId("play")).title = `${action} (Space)`;
    byId("play").querySelector("path")?.setAttribute("d", ICONS[action]);
    // A screen reader cannot keep up with the lines as they play.
    byId("now").setAttribute("aria-live", action === "Play" ? "polite" : "off");
  }
}

export const player = new Player();
