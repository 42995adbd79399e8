// Standing orders: those in force, and the form that gives more.

import { button, field, h, refill } from "../../dom.js";
import { form, offer, problemLine, suggest } from "./parts.js";

const TOWARD = { name: "toward", label: "move toward", about: "Move toward someone, once." };

/** @param {MakeEntry} enter */
export function ordersBox(enter) {
  const [summary, standing, problem, about] = [h("summary"), h("ul.listing"), problemLine(), h("p.aside")];
  const [who, action] = [h("select"), h("select", { onchange: describe })];
  const names = h("datalist", { id: "fight-targets" });
  const target = h("input", { list: names.id, autocomplete: "off", placeholder: "A name, a square or an amount" });
  /** @type {(fighter: string, orders: string) => Promise<boolean>} */
  const give = (fighter, orders) => enter({ kind: "order", who: fighter, orders }, problem);
  /** @type {FightTable["actions"]} */
  let actions = [];

  function describe() {
    about.textContent = actions.find(({ name }) => name === action.value)?.about ?? "";
  }

  const element = h(
    "details.fight-tool",
    summary,
    h(
      "div.stack",
      standing,
      form(
        () => give(who.value, `${action.value} ${target.value}`),
        h("p.aside", "A fighter with orders is asked less. They last until the target is out of the fight."),
        h("div.fight-pair", field("Fighter", who), field("Action", action)),
        about,
        field("Target, if any", target),
        names,
        problem,
        h("div.row", h("button", "Give orders")),
      ),
    ),
  );

  return {
    element,
    /** @param {FightTable} table */
    draw({ fighters, question, actions: named }) {
      const [played, ordered] = [fighters.filter((each) => each.takes_orders), fighters.filter((each) => each.orders)];
      const isFirst = !actions.length;
      actions = [...named, TOWARD];
      element.hidden = !played.length;
      element.open ||= question.kind === "orders";
      summary.textContent = ordered.length ? `Orders (${ordered.length})` : "Orders";
      refill(
        standing,
        ordered.map((each) =>
          h(
            "li",
            h("span.grow", h("b", each.name), `: ${each.orders}`),
            button("Cancel", () => give(each.who, "none"), "quiet", {
              "aria-label": `Cancel the orders of ${each.name}`,
              "data-key": each.who,
            }),
          ),
        ),
      );
      offer(
        who,
        played.map((each) => [each.who, each.name]),
      );
      offer(
        action,
        actions.map(({ name, label }) => [name, label]),
      );
      if (isFirst && actions.some(({ name }) => name === "attack")) action.value = "attack";
      if (!element.contains(document.activeElement) && played.some((each) => each.who === question.who))
        who.value = question.who;
      suggest(
        names,
        fighters.filter((each) => each.standing).map((each) => each.name),
      );
      describe();
    },
  };
}
