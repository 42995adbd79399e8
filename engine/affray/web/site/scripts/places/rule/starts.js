// The choice of something to start from.

import { button, h, refill } from "../../dom.js";
import { ask } from "../../engine.js";
import { problemFrom } from "./problems.js";
import * as rules from "./rules.js";
import { openFile } from "./saving.js";

const GROUPS = [
  ["simplest", "Start small", "A rule of a few lines that already works. Change it, and see what that does."],
  ["recipes", "Recipes", "One for each kind of rule, from the lightest to the heaviest."],
  ["installed", "House rules that come with Affray", "Each opens as a copy that is yours to change."],
];

/**
 * `onDone` is called once there is a rule to edit, or the person goes back to theirs.
 * @param {() => void} onDone
 */
export function starts(onDone) {
  const back = button("Back to my rule", onDone, "quiet");
  const groups = h("div.stack", h("progress", { "aria-label": "Fetching the recipes" }));
  const heading = h("h2", { tabIndex: -1 }, "Write a house rule");
  let isAsked = false;

  /** @param {RuleStarter} starter */
  function take({ name, text, ruleset }) {
    rules.show(rules.add(name, text, true), ruleset ?? rules.ruleset());
    onDone();
  }

  /** @param {RuleStarter} starter */
  const card = (starter) =>
    h(
      "li",
      h(
        "button",
        { type: "button", onclick: () => take(starter) },
        h("b", starter.title),
        h("span.aside", starter.about),
        starter.ruleset && h("span.tag", starter.ruleset),
      ),
    );

  async function fill() {
    isAsked = true;
    try {
      const found = await ask("authoring.starts");
      refill(
        groups,
        GROUPS.map(([key, title, about]) =>
          h(`section.stack.${key}`, h("div", h("h3", title), h("p.aside", about)), h("ul", found[key].map(card))),
        ),
      );
    } catch (error) {
      isAsked = false;
      refill(groups, h("p.problem", problemFrom(error).message));
    }
  }

  const about =
    "Pick the nearest thing to your idea. You get a few lines to edit, and one button that tests them and measures what they change.";
  const element = h(
    "div.starts.stack",
    h(
      "div.row",
      h("div.lead", heading, h("p", about)),
      back,
      button("Open a file…", () => openFile().then(onDone)),
    ),
    groups,
  );

  return {
    element,
    focus: () => heading.focus(),
    draw() {
      back.hidden = !rules.current();
      if (!isAsked) fill();
    },
  };
}
