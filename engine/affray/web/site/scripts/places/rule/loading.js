// Whether the rule loads, found out whenever typing pauses. No fight is fought for it.

import { askToRun } from "../../consent.js";
import { button, debounced, h, refill } from "../../dom.js";
import { ask } from "../../engine.js";
import { Stopped } from "../../refusals.js";
import { problemOf } from "./problems.js";
import * as rules from "./rules.js";

const PAUSE_MILLISECONDS = 600;
// Loading takes a moment, so one that is slower than this, and out of date too, is likely in a loop.
const PATIENCE_MILLISECONDS = 5000;

export const keyOf = (rule) => JSON.stringify(rule);

/** `onChange` is called when there is news. */
export function loading({ goTo, onChange }) {
  const element = h("div.loading-state", { id: "rule-loading", role: "status" });
  let known = null;
  let asking = null;
  let drawn;

  /** Resolves to { spec, problem, fits } for this rule. */
  function load(rule) {
    const key = keyOf(rule);
    if (known?.key === key && known.spec) return Promise.resolve(known);
    if (asking?.key !== key) {
      const overtaken = asking?.stopper;
      setTimeout(() => overtaken?.abort(), PATIENCE_MILLISECONDS);
      asking = { key, stopper: new AbortController() };
      asking.answer = answer(rule, asking);
    }
    return asking.answer;
  }

  async function answer({ name, text, ruleset }, question) {
    let found;
    try {
      found = await ask(
        "authoring.load",
        { name, ruleset },
        { files: { [name]: text }, signal: question.stopper.signal },
      );
    } catch (error) {
      if (error instanceof Stopped) throw error;
      found = { problem: { message: error.message, lines: [], is_fault: true }, fits: [] };
    } finally {
      question.stopper = null;
    }
    if (asking === question) {
      asking = null;
      known = { key: question.key, name, ...found };
      onChange();
    }
    return found;
  }

  const loadSoon = debounced(PAUSE_MILLISECONDS, () => rules.current()?.mayRun && load(rules.current()));

  async function consent({ name, text }) {
    await askToRun({ [name]: text });
    onChange();
  }

  function content(rule, isFresh) {
    if (!rule.mayRun) {
      return h(
        "div.finding.note",
        h("p", "This code came from a link or a file, so it has not been run. Editing it does not change that."),
        h(
          "div.row",
          button("Review it and allow it…", () => consent(rules.current())),
        ),
      );
    }
    if (known?.name !== rule.name) return h("p.aside", "Loading it…");
    if (!known.problem) return isFresh ? h("p.fine", `It loads under ${rule.ruleset}.`) : h("p.aside", "Loading it…");
    return problemOf(
      known.problem,
      goTo,
      known.fits.map((other) => button(`Try it on ${other}`, () => rules.show(rule.name, other))),
    );
  }

  function draw(rule) {
    const isFresh = known?.key === keyOf(rule);
    if (!isFresh) loadSoon();
    // An error stays while it is being mended, or the page would jump at each key.
    element.classList.toggle("stale", !isFresh && rule.mayRun);
    const state = keyOf([rule.name, rule.mayRun, known?.key, isFresh]);
    if (state !== drawn) refill(element, content(rule, isFresh));
    drawn = state;
  }

  return {
    element,
    draw,
    load,
    problems: (rule) => (known?.key === keyOf(rule) && known.problem ? [known.problem] : []),
  };
}
