// Each combatant's condition.

import { byId, h, refill } from "../../web/site/scripts/dom.js";
import { fight, seriesOf, steps } from "./fight.js";
import { roleOf } from "./links.js";
import { badge, cardRow, chipStack, gaugeBar } from "./pieces.js";
import { sameState } from "./tracks.js";

export class Roster {
  sheets = fight.combatants.map((_, index) => h("li", { "data-combatant": index }));
  /** @type {Replay.State[]} */
  drawn = [];

  constructor() {
    /**
     * @param {{ name: string }} named
     * @param {number} side
     */
    const group = ({ name }, side) =>
      h(
        `section.side ${seriesOf(side)}`,
        h("h2.eyebrow", name),
        h(
          "ul",
          this.sheets.filter((_, at) => fight.combatants[at].side === side),
        ),
      );
    refill(byId("roster"), fight.sides.map(group));
  }

  /**
   * @param {number} index
   * @param {Replay.State[]} states
   */
  draw(index, states) {
    states.forEach((state, at) => {
      this.sheets[at].className = `panel sheet ${state.out || ""} ${roleOf(at, steps[index])}`;
      this.sheets[at].hidden = !state.at;
      if (!sameState(state, this.drawn[at])) refill(this.sheets[at], sheetFor(fight.combatants[at], state));
    });
    this.drawn = states;
  }
}

/**
 * @param {Replay.Combatant} combatant
 * @param {Replay.State} state
 */
function sheetFor({ name, label, side }, { at, out, gauges = [], tags = [], cards = [], chips = [], links = [] }) {
  const engaged = links.map((other) => fight.combatants[other].name).join(", ");
  const marks = [out && h("li.out", out), tags.map((tag) => h("li", tag))];
  return [
    h("h3", badge(label, side), h("span.name", name)),
    h("span.unseen", `At ${at}.`, engaged && ` Engaged with ${engaged}.`),
    h("div.gauges", gauges.map(gaugeBar)),
    h("ul.tags", marks),
    chips.map(chipStack),
    h("div.hand", cards.map(cardRow)),
  ];
}
