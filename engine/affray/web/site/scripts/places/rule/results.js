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

export function results({ goTo, onChange }) {
  const element = h("div.stack.results");
  let subject;
  let checked;
  let measured;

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

  async function run(rule, spec) {
    if (!checked) refill(element, (checked = verdict({ goTo, onChange })).element);
    const report = await checked.run(rule);
    if (!report || keyOf(rule) !== keyOf(rules.current())) return;
    if (report.ok || report.problems.every(({ kind, is_fault }) => kind === "unused" || !is_fault)) {
      if (!measured) element.append((measured = effect(rule, spec, onChange)).element);
      measured.draw();
      await measured.run();
    } else {
      // Figures from a rule that misbehaves would not be worth having.
      measured?.stop();
      measured?.element.remove();
      measured = null;
    }
  }

  function draw(rule) {
    const now = keyOf([rule.name, rule.ruleset]);
    if (now !== subject) forget();
    subject = now;
    checked?.draw(rule);
    measured?.draw();
  }

  return { element, run, draw, problems: (rule) => [checked, measured].flatMap((each) => each?.problems(rule) ?? []) };
}
