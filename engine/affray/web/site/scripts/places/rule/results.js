// Testing a rule: first whether it works, and then what it changes.

import { h, refill } from "../../dom.js";
import { effect } from "./effect.js";
import { keyOf } from "./loading.js";
import * as rules from "./rules.js";
import { verdict } from "./verdict.js";

const INVITATION = [
  [
    "Does it work?",
    "It is played in made-up fights, to catch errors, endless loops, and anything that would not replay.",
  ],
  [
    "What does it change?",
    "Your encounter is fought with it and without, on the same dice, so any difference is the rule's.",
  ],
];

/** @param {{ goTo: (line: number) => void, onChange: () => void }} handlers */
export function results({ goTo, onChange }) {
  const element = h("div.stack.results");
  let subject = "";
  /** @type {ReturnType<typeof verdict> | null} */
  let checked = null;
  /** @type {ReturnType<typeof effect> | null} */
  let measured = null;

  function forget() {
    checked?.stop();
    measured?.stop();
    checked = measured = null;
    refill(
      element,
      h(
        "div.panel.card.stack",
        h("p", "Press ", h("b", "Test it"), " to find out two things."),
        INVITATION.map(([question, how]) => h("div", h("h2", question), h("p.aside", how))),
      ),
    );
  }

  /**
   * @param {EditedRule} rule
   * @param {string} spec
   */
  async function run(rule, spec) {
    if (!checked) {
      checked = verdict({ goTo, onChange });
      refill(element, checked.element);
    }
    const report = await checked.run(rule);
    if (!report || keyOf(rule) !== keyOf(rules.current())) return;
    if (report.ok || report.problems.every(({ kind, is_fault }) => kind === "unused" || !is_fault)) {
      if (!measured) {
        measured = effect(rule, spec, { goTo, onChange });
        element.append(measured.element);
      }
      await measured.run();
    } else {
      // Figures from a rule that misbehaves would not be worth having.
      measured?.stop();
      measured?.element.remove();
      measured = null;
    }
  }

  /** @param {EditedRule} rule */
  function draw(rule) {
    const now = keyOf([rule.name, rule.ruleset]);
    if (now !== subject) forget();
    subject = now;
    checked?.draw(rule, Boolean(measured?.hasFailed()));
    measured?.draw();
  }

  /** @param {EditedRule} rule */
  const problems = (rule) => [checked, measured].flatMap((each) => each?.problems(rule) ?? []);
  return { element, run, draw, problems };
}
