// Whether the rule loads, found out whenever typing pauses. No fight is fought for it.

import { askToRun } from "../../consent.js";
import { button, debounced, h, refill } from "../../dom.js";
import { ask } from "../../engine.js";
import { Stopped } from "../../refusals.js";
import { problemOf } from "./problems.js";
import * as rules from "./rules.js";

/**
 * @typedef {import("./rules.js").Rule} Rule
 * @typedef {Operations["authoring.load"]} Found
 * @typedef {{ key: string, stopper: AbortController | null, answer?: Promise<Found> }} Question
 */

const PAUSE_MILLISECONDS = 600;
// Loading takes a moment, so one that is slower than this, and out of date too, is likely in a loop.
const PATIENCE_MILLISECONDS = 5000;

/** @param {unknown} rule */
export const keyOf = (rule) => JSON.stringify(rule);

/**
 * `onChange` is called when there is news.
 * @param {{ goTo: (line: number) => unknown, onChange: () => void }} listeners
 */
export function loading({ goTo, onChange }) {
  const element = h("div.loading-state", { id: "rule-loading", role: "status" });
  /** @type {(Found & { key: string, name: string }) | null} */
  let known = null;
  /** @type {Question | null} */
  let asking = null;
  let drawn = "";

  /**
   * Resolves to { spec, problem, fits } for this rule.
   * @type {(rule: Rule) => Promise<Found>}
   */
  function load(rule) {
    const key = keyOf(rule);
    if (known?.key === key && known.spec) return Promise.resolve(known);
    if (asking?.key !== key) {
      const overtaken = asking?.stopper;
      setTimeout(() => overtaken?.abort(), PATIENCE_MILLISECONDS);
      asking = { key, stopper: new AbortController() };
    }
    asking.answer ??= answer(rule, asking);
    return asking.answer;
  }

  /** @type {(rule: Rule, question: Question) => Promise<Found>} */
  async function answer({ name, text, ruleset }, question) {
    let found;
    try {
      found = await ask(
        "authoring.load",
        { name, ruleset },
        { files: { [name]: text }, signal: question.stopper?.signal },
      );
    } catch (error) {
      if (error instanceof Stopped) throw error;
      const message = error instanceof Error ? error.message : String(error);
      found = { spec: "", problem: { message, lines: [], is_fault: true }, fits: [] };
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

  const loadSoon = debounced(PAUSE_MILLISECONDS, () => {
    const rule = rules.current();
    return rule?.mayRun && load(rule);
  });

  /** @param {Rule} rule */
  async function consent({ name, text }) {
    await askToRun({ [name]: text });
    onChange();
  }

  /** @type {(rule: Rule, isFresh: boolean) => HTMLElement} */
  function content(rule, isFresh) {
    if (!rule.mayRun) {
      return h(
        "div.finding.note",
        h("p", "This code came from a link or a file, so it has not been run. Editing it does not change that."),
        h(
          "div.row",
          button("Review it and allow it…", () => consent(rules.current() ?? rule)),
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

  /** @param {Rule} rule */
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
    /** @param {Rule} rule */
    problems: (rule) => (known?.key === keyOf(rule) && known.problem ? [known.problem] : []),
  };
}
