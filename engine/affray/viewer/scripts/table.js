// What lies on the table: the scene's notes, the common cards, and the hands now in play.

import { byId, h, present, refill } from "../../web/site/scripts/dom.js";
import { fight, film, roundOf, roundStarts, seriesOf, steps } from "./fight.js";
import { roleOf } from "./links.js";
import { badge, cardRow, chipStack } from "./pieces.js";
import { stateAt } from "./tracks.js";

const hasTable = "cards" in film.table || film.combatants.some(({ cards, chips, seat }) => cards || chips || seat);
const hasSeats = film.combatants.some(({ seat }) => seat);
byId("table").hidden = !hasTable;

/**
 * @param {number} index
 * @param {Replay.State[]} states
 */
export function drawTable(index, states) {
  const { cards = [], notes = [] } = stateAt(film.table, index);
  refill(
    byId("notes"),
    notes.map((note) => h("li", note)),
  );
  if (!hasTable) return;
  const seated = hasSeats ? [...states.keys()].filter((at) => states[at].seat) : inTheLimelight(index, states);
  const hands = seated.map((at) => handFor(fight.combatants[at], states[at], roleOf(at, steps[index])));
  const laid = present([cards.length > 0 && h("div.hand", cards.map(cardRow)), hands]);
  const table = byId("table");
  refill(table, laid.length ? laid : h("p.label", "Nothing is on the table."));
  // In a crowded hand, the one who acts may be out of view.
  /** @type {HTMLElement | null} */
  const acting = table.querySelector(".acting");
  table.scrollTop = acting ? acting.offsetTop + acting.offsetHeight + 6 - table.clientHeight : 0;
}

/**
 * Where a rule set seats nobody: whoever acted last, their target, and all in the same engagement.
 * @param {number} index
 * @param {Replay.State[]} states
 */
function inTheLimelight(index, states) {
  const latest = steps.slice(roundStarts[roundOf(index)], index + 1).findLast(({ who }) => who !== undefined);
  if (latest?.who === undefined) return [];
  const { who, target = who } = latest;
  const group = new Set([who, target]);
  for (const member of group) for (const other of states[member].links ?? []) group.add(other);
  /** @param {number} at */
  const holds = (at) => states[at].cards?.length || states[at].chips?.length;
  return [...group].filter(holds).sort((one, other) => one - other);
}

/**
 * @param {Replay.Combatant} combatant
 * @param {Replay.State} state
 * @param {string} role
 */
const handFor = ({ name, label, side }, { cards = [], chips = [], seat }, role) =>
  h(
    `section.${seriesOf(side)} ${role} ${seat?.mark ? "won" : ""}`,
    h("h2", badge(label, side), h("span.name", name), seat?.mark && h("span.winner", seat.mark)),
    h("div.hand", cards.map(cardRow), chips.map(chipStack)),
    seat?.note && h("p.label", seat.note),
  );
