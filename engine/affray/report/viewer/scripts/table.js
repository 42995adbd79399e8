// What lies on the table: the scene's notes, the common cards, and the hands now in play.

const hasTable = "cards" in film.table || film.combatants.some((tracks) => tracks.cards || tracks.chips);
byId("table").hidden = !hasTable;

function drawTable(index, states) {
  const { cards = [], notes = [] } = stateAt(film.table, index);
  refill(byId("notes"), notes.map((note) => html("li", "", note)));
  if (!hasTable) return;
  const holds = (at) => states[at].cards?.length || states[at].chips?.length;
  const hands = inTheLimelight(index, states).filter(holds).map((at) => handFor(fight.combatants[at], states[at]));
  const laid = present([cards.length && html("div", "hand", cards.map(cardRow)), hands]);
  refill(byId("table"), laid.length ? laid : html("p", "label", "Nothing is on the table."));
}

/** Whoever acted last in this round, with their target and everyone in the same engagement. */
function inTheLimelight(index, states) {
  const latest = steps.slice(roundStarts[roundOf(index)], index + 1).findLast(({ who }) => who !== undefined);
  if (!latest) return [];
  const { who, target = who } = latest;
  const group = new Set([who, target]);
  for (const member of group) for (const other of states[member].links ?? []) group.add(other);
  return [...group].sort((one, other) => one - other);
}

const handFor = ({ name, label, side }, { cards = [], chips = [] }) =>
  html("section", seriesOf(side),
    html("h2", "", html("span", `badge ${shapeOf(side)}`, label), name, chips.map(chipStack)),
    html("div", "hand", cards.map(cardRow)));
