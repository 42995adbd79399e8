// The GM's tools: correct something, add a creature, or write a note.

import { field, h, refill, select, sure } from "../../dom.js";
import { form, offer, problemLine, suggest } from "./parts.js";

/** @param {MakeEntry} enter */
export function gmBoxes(enter) {
  const [correct, add, note] = [correcting(enter), adding(enter), noting(enter)];
  return {
    element: h("div", h("h3.eyebrow.fight-tools-title", "The GM's tools"), correct.element, add.element, note.element),
    /**
     * @param {FightTable} table
     * @param {FightSide[]} sides
     */
    draw(table, sides) {
      correct.draw(table);
      add.draw(sides);
    },
  };
}

/**
 * A form that empties its `input` once the entry is accepted.
 * @param {string} title
 * @param {string} verb
 * @param {MakeEntry} enter
 * @param {() => FightEntry} entry
 * @param {{ value: string }} input
 * @param {import("../../dom.js").Children} content
 */
function tool(title, verb, enter, entry, input, ...content) {
  const problem = problemLine();
  const send = async () => {
    if (await enter(entry(), problem)) input.value = "";
  };
  return h(
    "details.fight-tool",
    { name: "fight-gm" },
    h("summary", title),
    form(send, content, problem, h("div.row", h("button", verb))),
  );
}

/** @param {MakeEntry} enter */
function correcting(enter) {
  const [who, what, about, values] = [
    h("select"),
    h("select", { onchange: describe }),
    h("p.aside"),
    h("div.fight-pair"),
  ];
  const choices = h("datalist", { id: "fight-values" });
  const value = h("input", { list: choices.id, autocomplete: "off", required: true });
  const how = select(
    [
      ["set", "Set it to"],
      ["lower", "Take away"],
      ["raise", "Add"],
    ],
    "set",
    () => {},
  );
  const flag = select(["yes", "no"], "yes", () => {});
  const fields = {
    number: () => [field("How", how), field("Value", value)],
    flag: () => field("Value", flag),
    text: () => field("Value", value),
  };
  /** @type {FightTable["corrections"]} */
  let corrections = [];
  const chosen = () => sure(corrections.find(({ name }) => name === what.value));

  function describe() {
    about.textContent = chosen().about;
    suggest(choices, chosen().choices);
    refill(values, fields[chosen().kind]());
  }

  /** @returns {FightEntry} */
  function entry() {
    const given = { who: who.value, what: what.value, value: chosen().kind === "flag" ? flag.value : value.value };
    const isAnAmount = chosen().kind === "number" && how.value !== "set";
    return isAnAmount ? { kind: "adjust", ...given, lower: how.value === "lower" } : { kind: "correct", ...given };
  }

  return {
    element: tool(
      "Correct health, gear or a condition",
      "Correct it",
      enter,
      entry,
      value,
      h("div.fight-pair", field("Who", who), field("What", what)),
      about,
      values,
      choices,
    ),
    /** @param {FightTable} table */
    draw(table) {
      // Figures such as hit points are what a GM corrects most.
      corrections = table.corrections.toSorted(
        (one, other) => Number(other.kind === "number") - Number(one.kind === "number"),
      );
      offer(
        who,
        table.fighters.map((each) => [each.who, each.name]),
      );
      offer(
        what,
        corrections.map(({ name, label }) => [name, label]),
      );
      describe();
    },
  };
}

/** @param {MakeEntry} enter */
function adding(enter) {
  const what = h("textarea", { rows: 2, required: true, placeholder: "2 gnolls, or\nOgre: AC 5, HD 4+1, D 1d10" });
  const [side, at] = [h("select"), h("input", { placeholder: "3,4", autocomplete: "off" })];
  /** @type {() => FightEntry} */
  const entry = () => ({ kind: "add", what: what.value, side: side.value, at: at.value });
  return {
    element: tool(
      "Add a creature",
      "Add it",
      enter,
      entry,
      what,
      field("A creature's name, or a stat block", what),
      h("div.fight-pair", field("Side", side), field("Where, if it matters", at)),
    ),
    /** @param {FightSide[]} sides */
    draw: (sides) =>
      offer(
        side,
        sides.toReversed().map(({ name, label }) => [name, label]),
      ),
  };
}

/** @param {MakeEntry} enter */
function noting(enter) {
  const text = h("textarea", { rows: 2, required: true });
  return {
    element: tool(
      "Write a note",
      "Write it",
      enter,
      () => ({ kind: "note", text: text.value }),
      text,
      field("For all to read", text),
    ),
  };
}
