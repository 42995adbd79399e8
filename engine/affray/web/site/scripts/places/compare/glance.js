// The answer that a GM came for, above the comparison's page.

import { button, h } from "../../dom.js";

const MOST_OTHER_SIDES = 3;

const breakable = (spec) => spec.split(/(?=[+(])/).map((piece) => [piece, h("wbr")]);
const cell = ({ share, span }, kind = "") => h(`td${kind}`, h("b", share), " ", h("span.aside", span));

/** `watch(rules, which)` opens a fight, and `askAbout(side)`, if it is given, turns to another side. */
export function glancePanel({ side, others, lines, rests_on: restsOn, warning }, watch, askAbout) {
  const columns = ["Rules", "Loses someone", "Wins"].map((words) => h("th", { scope: "col" }, words));
  const watcher = (rules, hasLoss) => {
    const title = `Watch one fight under ${rules}${hasLoss ? `, in which ${side} loses someone` : ""}`;
    return button("Watch one", () => watch(rules, hasLoss ? { loss_for: side } : {}), "quiet", { title, "aria-label": title });
  };
  // A phone has no room for the last column, and shows the button under the name instead.
  const rows = lines.map(({ rules, loses_someone: losesSomeone, wins, doubt, has_loss_to_watch: hasLoss }) =>
    h("tr",
      h("th", { scope: "row" }, breakable(rules), doubt && h("div", h("mark", doubt)), h("div.watch", watcher(rules, hasLoss))),
      cell(losesSomeone, ".chief"),
      cell(wins),
      h("td.watch", watcher(rules, hasLoss))));
  const turns = askAbout && others.slice(0, MOST_OTHER_SIDES).map((other) => button(`And ${other}?`, () => askAbout(other), "quiet"));
  return h("section.glance.panel", { "aria-label": "At a glance" },
    h("header", h("h2", "Will ", h("bdi", side), " lose someone?"), turns),
    h("table", h("thead", h("tr", columns, h("td.watch"))), h("tbody", rows)),
    h("p.aside", warning && [h("mark", warning), " "], restsOn));
}
