// Each combatant's condition.

class Roster {
  sheets = fight.combatants.map((_, index) => fill(html("li"), { "data-combatant": index }, []));
  drawn = [];

  constructor() {
    const group = ({ name }, side) =>
      html("section", `side ${seriesOf(side)}`,
        html("h2", "eyebrow", name),
        html("ul", "", this.sheets.filter((_, at) => fight.combatants[at].side === side)));
    refill(byId("roster"), fight.sides.map(group));
  }

  draw(index, states) {
    states.forEach((state, at) => {
      this.sheets[at].className = `panel sheet ${state.out || ""} ${roleOf(at, steps[index])}`;
      this.sheets[at].hidden = !state.at;
      if (!sameState(state, this.drawn[at])) refill(this.sheets[at], sheetFor(fight.combatants[at], state));
    });
    this.drawn = states;
  }
}

function sheetFor({ name, label, side }, { at, out, gauges = [], tags = [], cards = [], chips = [], links = [] }) {
  const engaged = links.map((other) => fight.combatants[other].name).join(", ");
  const marks = [out && html("li", "out", out), tags.map((tag) => html("li", "", tag))];
  return [
    html("h3", "", badge(label, side), html("span", "name", name)),
    html("span", "unseen", `At ${at}.`, engaged && ` Engaged with ${engaged}.`),
    html("div", "gauges", gauges.map(gaugeBar)),
    html("ul", "tags", marks),
    chips.map(chipStack),
    html("div", "hand", cards.map(cardRow)),
  ];
}
