// What `affray check` makes of the rule.

import { button, h, refill, sure } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";
import { Stopped } from "../../refusals.js";
import { keyOf } from "./loading.js";
import { problemFrom, problemOf } from "./problems.js";
import * as rules from "./rules.js";

/**
 * @typedef {Partial<RuleCheck> & {
 *   key: string, encounter?: Encounter, state: "running" | "done" | "stopped" | "refused", problems: RuleProblem[]
 * }} Outcome
 */

const FIGHTS = 20;
const MORE_FIGHTS = 200;
const PASSED = "Each was replayed from its log and played again, with the same result.";

/** @param {{ text: string, is_cut: boolean }} printout */
const printoutView = ({ text, is_cut }) =>
  h(
    "div.stack",
    h("p.aside", `${is_cut ? "The start of what" : "What"} it printed, in the first fight where it printed anything:`),
    h("pre.code.printout", { tabIndex: 0, role: "region", "aria-label": "What it printed", "aria-live": "off" }, text),
  );

/** @param {{ goTo: (line: number) => void, onChange: () => void }} handlers */
export function verdict({ goTo, onChange }) {
  const bar = h("progress", { "aria-label": "Checking" });
  const stop = button("Stop", () => stopper?.abort());
  const body = h("div.stack", { role: "status" });
  /** @type {Outcome | null} */
  let last = null;
  /** @type {AbortController | null} */
  let stopper = null;
  /** @type {{ outcome: Outcome, state: string } | undefined} */
  let drawn;

  /**
   * Resolves to the report, or to null if it was stopped or could not be made.
   * @param {EditedRule} rule
   * @param {{ fights?: number, encounter?: Encounter }} options
   */
  async function run(rule, { fights = FIGHTS, encounter } = {}) {
    stopper?.abort();
    const own = new AbortController();
    /** @type {Outcome} */
    const outcome = { key: keyOf(rule), encounter, state: "running", problems: [] };
    [stopper, last] = [own, outcome];
    bar.removeAttribute("value");
    onChange();
    try {
      const report = await ask(
        "authoring.check",
        { name: rule.name, ruleset: rule.ruleset, fights, encounter },
        {
          files: { [rule.name]: rule.text },
          signal: own.signal,
          onProgress: ({ done, expected }) => own === stopper && Object.assign(bar, { max: expected, value: done }),
        },
      );
      return Object.assign(outcome, report, { state: "done" });
    } catch (error) {
      if (error instanceof Stopped) outcome.state = "stopped";
      else Object.assign(outcome, { state: "refused", problems: [problemFrom(error)] });
      return null;
    } finally {
      if (own === stopper) stopper = null;
      onChange();
    }
  }

  /**
   * @param {Outcome} outcome
   * @param {boolean} failsOnEncounter
   */
  function headline({ state, ok, fights, encounter, problems }, failsOnEncounter) {
    if (state === "running")
      return [h("div.row", h("p.grow", "Playing fights with it, to see whether anything breaks…"), stop), bar];
    if (state === "stopped") return h("p.aside", "The check was stopped, so there is no verdict.");
    if (state === "refused") return h("p.bad", "It could not be checked.");
    const played = `${fights} ${encounter ? "fights of your encounter" : "made-up fights"}`;
    if (ok && failsOnEncounter) {
      return h(
        "p",
        h("b.bad", "It could not be tried on your encounter."),
        ` The reason is below. Nothing broke in ${played}.`,
      );
    }
    if (ok) return h("p", h("b.fine", `It passed, in ${played}.`), ` ${PASSED}`);
    const neverFired = problems.every(({ kind, is_fault }) => kind === "unused" || !is_fault);
    return h("p", h("b.bad", neverFired ? `It never came into play in ${played}.` : "It failed."));
  }

  /** @param {Outcome} outcome */
  const remedies = ({ fights = 0, encounter }) => [
    button("Check on my encounter", () => run(sure(rules.current()), { encounter: draft.get("encounter") })),
    fights < MORE_FIGHTS &&
      button(`Check ${MORE_FIGHTS} fights`, () => run(sure(rules.current()), { fights: MORE_FIGHTS, encounter })),
  ];

  /** @param {EditedRule} rule */
  const isFresh = (rule) =>
    last?.key === keyOf(rule) && (!last.encounter || keyOf(last.encounter) === keyOf(draft.get("encounter")));

  /** @type {(rule: EditedRule, failsOnEncounter: boolean) => void} */
  function draw(rule, failsOnEncounter) {
    const fresh = isFresh(rule);
    if (!fresh) stopper?.abort();
    const state = keyOf([last?.state, fresh, failsOnEncounter]);
    if (!last || (drawn?.outcome === last && drawn.state === state)) return;
    const outcome = last;
    drawn = { outcome, state };
    const findings = last.problems.map((each) =>
      problemOf(each, fresh && goTo, fresh && each.kind === "unused" && remedies(outcome)),
    );
    refill(
      body,
      !fresh &&
        last.state !== "stopped" &&
        h("p.caveat", "Something has changed since this verdict. Test the rule again."),
      h(
        `div.stack${fresh ? "" : ".stale"}`,
        headline(last, failsOnEncounter),
        findings,
        last.printout && printoutView(last.printout),
      ),
    );
  }

  return {
    element: h("section.panel.card.stack", { "aria-label": "Does it work?" }, h("h2", "Does it work?"), body),
    run,
    draw,
    stop: () => stopper?.abort(),
    /** @param {EditedRule} rule */
    problems: (rule) => (last && isFresh(rule) ? last.problems : []),
  };
}
