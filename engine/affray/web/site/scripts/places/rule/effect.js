// What the rule changes: the current encounter with it and without, on the same dice.

import { notify } from "../../dialogs.js";
import { button, h } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";
import { go } from "../../places.js";
import { replaceSetup } from "../../setups.js";
import { runner } from "../compare/runner.js";
import { settings } from "../compare/settings.js";
import { keyOf } from "./loading.js";
import * as rules from "./rules.js";

/** For one rule on one rule set, which `spec` names together. */
export function effect({ name, ruleset }, spec, onChange) {
  const study = runner("compare", { onProblem });
  const about = h("p.aside");
  const watchButton = button("Watch it at work", watch);
  let failure = null;

  /** With Compare's settings, so that the figures are the same there. */
  function given() {
    const { side, fights, seed } = settings();
    return { encounter: draft.get("encounter"), rules: [ruleset, spec], side, fights, seed };
  }

  async function onProblem(message) {
    const key = keyOf([rules.current(), given()]);
    failure = { key, problem: await ask("authoring.locate", { name, text: rules.textOf(name), message }) };
    onChange();
  }

  async function watch() {
    const { encounter, seed } = given();
    const files = { [name]: rules.textOf(name) };
    watchButton.disabled = true;
    const { fight, searched } = await ask("authoring.sighting", { name, ruleset, encounter, seed }, { files }).finally(
      () => (watchButton.disabled = false),
    );
    if (fight === null) notify(`The rule made no difference in the first ${searched} fights of this encounter.`);
    else await go("fight", { watch: { encounter, rules: spec, seed, fight, files } });
  }

  function sendToCompare() {
    const [compare, { rules: specs }] = [settings(), given()];
    if (keyOf(compare.specs) !== keyOf(specs)) {
      replaceSetup({ compare: { ...compare, specs } }, `Compare now has ${ruleset} with ${name} and without.`);
    }
    return go("compare", { study: "compare", run: true });
  }

  const heading = h(
    "div.row",
    h("h2.grow", "What does it change?"),
    watchButton,
    button("Send to Compare", sendToCompare),
  );
  return {
    element: h("section.stack.effect", { "aria-label": "What does it change?" }, heading, about, study.element),
    run: () => study.run(given()),
    stop: () => study.stop(),
    problems: (rule) => (failure?.key === keyOf([rule, given()]) ? [failure.problem] : []),
    draw() {
      const encounter = draft.get("encounter", {}).name;
      const link = typeof encounter === "string" && encounter ? encounter : "Your encounter";
      about.replaceChildren(
        h("a", { href: "#encounter" }, h("bdi", link)),
        ", with the rule and without it, on the same dice.",
      );
      study.outdate(given());
    },
  };
}
