// Which rule is in the editor, the rule set that it is tried on, and what can be done with its file.

import { button, field, h, refill, select, sure } from "../../dom.js";
import { download } from "../../files.js";
import * as rules from "./rules.js";
import { askForName, save } from "./saving.js";

/** @param {{ onNew: () => void }} handlers */
export function toolbar({ onNew }) {
  const pickers = h("div.pickers");
  /** @param {(rule: EditedRule) => unknown} action */
  const withRule = (action) => () => action(sure(rules.current()));
  const element = h(
    "div.toolbar",
    pickers,
    h(
      "div.row",
      button("New rule", onNew),
      button("Save", withRule(save)),
      button(
        "Download",
        withRule(({ name, text }) => download(name, text)),
        "quiet",
      ),
      button("Rename", withRule(askForName), "quiet"),
      button(
        "Remove",
        withRule(({ name }) => rules.remove(name)),
        "quiet",
      ),
    ),
  );
  let drawn = "";

  /** @param {EditedRule} rule */
  function draw({ name, ruleset }) {
    const state = JSON.stringify([name, ruleset, rules.names()]);
    if (state === drawn) return;
    drawn = state;
    refill(
      pickers,
      field(
        "Rule",
        select(rules.names(), name, (other) => rules.show(other), { "data-key": "rule" }),
      ),
      field(
        "Tried on",
        select(rules.rulesets, ruleset, (other) => rules.show(name, other), { "data-key": "ruleset" }),
      ),
    );
  }

  return { element, draw };
}
