// What lies on the table: the scene's notes, the common cards, and the hands now in play.

const hasTable = "cards" in film.table || film.combatants.some(({ cards, chips, seat }) => cards || chips || seat);
const hasSeats = film.combatants.some(({ seat }) => seat);
byId("table").hidden = !hasTable;

function drawTable(index, states) {
  const { cards = [], notes = [] } = stateAt(film.table, index);
  refill(byId("notes"), notes.map((note) => html("li", "", note)));
  if (!hasTable) return;
  const seated = hasSeats ? [...states.keys()].filter((at) => states[at].seat) : inTheLimelight(index, states);
  const hands = seated.map((at) => handFor(fight.combatants[at], states[at], roleOf(at, steps[index])));
  const laid = present([cards.length && html("div", "hand", cards.map(cardRow)), hands]);
  const table = byId("table");
  refill(table, laid.length ? laid : html("p", "label", "Nothing is on the table."));
  // In a crowded hand, the one who acts may be out of view.
  const acting = table.querySelector(".acting");
  table.scrollTop = acting ? acting.offsetTop + acting.offsetHeight + 6 - table.clientHeight : 0;
}

/** Where a rule set seats nobody: whoever acted last, their target, and all in the same engagement. */
function inTheLimelight(index, states) {
  const latest = steps.slice(roundStarts[roundOf(index)], index + 1).findLast(({ who }) => who !== undefined);
  if (!latest) return [];
  const { who, target = who } = latest;
  const group = new Set([who, target]);
  for (const member of group) for (const other of states[member].links ?? []) group.add(other);
  const holds = (at) => states[at].cards?.length || states[at].chips?.length;
  return [...group].filter(holds).sort((one, other) => one - other);
}

const handFor = ({ name, label, side }, { cards = [], chips = [], seat }, role) =>
  html("section", `${seriesOf(side)} ${role} ${seat?.mark ? "won" : ""}`,
    html("h2", "", badge(label, side), html("span", "name", name), seat?.mark && html("span", "winner", seat.mark)),
    html("div", "hand", cards.map(cardRow), chips.map(chipStack)),
    seat?.note && html("p", "label", seat.note));
