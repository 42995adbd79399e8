// What the rule changes: the current encounter with it and without, on the same dice.

import { notify } from "../../dialogs.js";
import { button, h, refill } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";
import { go } from "../../places.js";
import { Refusal } from "../../refusals.js";
import { replaceSetup } from "../../setups.js";
import { runner } from "../compare/runner.js";
import { settings } from "../compare/settings.js";
import { keyOf } from "./loading.js";
import { problemFrom, problemOf } from "./problems.js";
import * as rules from "./rules.js";

/**
 * For one rule on one rule set, which `spec` names together.
 * @param {EditedRule} rule
 * @param {string} spec
 * @param {{ goTo: (line: number) => void, onChange: () => void }} handlers
 */
export function effect({ name, ruleset }, spec, { goTo, onChange }) {
  const study = runner("compare", { onProblem: showFailure });
  const about = h("p.aside");
  const watchButton = button("Watch it at work", watch);
  const failureView = h("div.stack", { role: "alert" });
  /**
   * It stays until the next run, though faded once the rule or the encounter has changed.
   * @type {{ key: string, problem: RuleProblem } | null}
   */
  let failure = null;
  let drawn = "";

  /** With Compare's settings, so that the figures are the same there. */
  function given() {
    const { side, fights, seed } = settings();
    return { encounter: draft.get("encounter"), rules: [ruleset, spec], side, fights, seed };
  }

  /** @param {EditedRule | null} rule */
  const keyFor = (rule) => keyOf([rule, given()]);

  function run() {
    failure = null;
    onChange();
    return study.run(given());
  }

  /** @param {string} message */
  async function showFailure(message) {
    const found = { key: keyFor(rules.current()), problem: problemFrom(message) };
    failure = found;
    onChange();
    found.problem = await ask("authoring.locate", { name, text: rules.textOf(name), message });
    onChange();
  }

  function drawFailure() {
    const isFresh = failure?.key === keyFor(rules.current());
    const state = keyOf([failure, isFresh]);
    if (state === drawn) return;
    drawn = state;
    study.element.hidden = Boolean(failure);
    watchButton.hidden = isFresh;
    failureView.hidden = !failure;
    failureView.classList.toggle("stale", !isFresh);
    refill(failureView, failure && problemOf(failure.problem, isFresh && goTo, button("Try again", run)));
  }

  async function watch() {
    watchButton.disabled = true;
    try {
      await openFightThatItChanged();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      await showFailure(error.message);
    } finally {
      watchButton.disabled = false;
    }
  }

  async function openFightThatItChanged() {
    const { encounter, seed } = given();
    const files = { [name]: rules.textOf(name) };
    const { fight, searched } = await ask("authoring.sighting", { name, ruleset, encounter, seed }, { files });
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
    element: h(
      "section.stack.effect",
      { "aria-label": "What does it change?" },
      heading,
      about,
      failureView,
      study.element,
    ),
    run,
    hasFailed: () => Boolean(failure),
    stop: () => study.stop(),
    /** @param {EditedRule} rule */
    problems: (rule) => (failure?.key === keyFor(rule) ? [failure.problem] : []),
    draw() {
      const encounter = draft.get("encounter")?.name;
      const link = typeof encounter === "string" && encounter ? encounter : "Your encounter";
      about.replaceChildren(
        h("a", { href: "#encounter" }, h("bdi", link)),
        ", with the rule and without it, on the same dice.",
      );
      study.outdate(given());
      drawFailure();
    },
  };
}
