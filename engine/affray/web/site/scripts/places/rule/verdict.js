// What `affray check` makes of the rule.

import { button, h, refill } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask } from "../../engine.js";
import { Stopped } from "../../refusals.js";
import { keyOf } from "./loading.js";
import { problemOf } from "./problems.js";
import * as rules from "./rules.js";

const FIGHTS = 20;
const MORE_FIGHTS = 200;
const PASSED = "Each was replayed from its log and played again, with the same result.";

const printed = ({ text, is_cut }) =>
  h(
    "div.stack",
    h("p.aside", `${is_cut ? "The start of what" : "What"} it printed, in the first fight where it printed anything:`),
    h("pre.code.printout", { tabIndex: 0, role: "region", "aria-label": "What it printed", "aria-live": "off" }, text),
  );

export function verdict({ goTo, onChange }) {
  const bar = h("progress", { "aria-label": "Checking" });
  const stop = button("Stop", () => stopper?.abort());
  const body = h("div.stack", { role: "status" });
  let last = null;
  let stopper = null;
  let drawn;

  /** Resolves to the report, or to null if it was stopped or could not be made. */
  async function run(rule, { fights = FIGHTS, encounter } = {}) {
    stopper?.abort();
    const own = (stopper = new AbortController());
    const outcome = (last = { key: keyOf(rule), encounter, state: "running", problems: [] });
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
      else
        Object.assign(outcome, { state: "refused", problems: [{ message: error.message, lines: [], is_fault: true }] });
      return null;
    } finally {
      if (own === stopper) stopper = null;
      onChange();
    }
  }

  function headline({ state, ok, fights, encounter, problems }) {
    if (state === "running")
      return [h("div.row", h("p.grow", "Playing fights with it, to see whether anything breaks…"), stop), bar];
    if (state === "stopped") return h("p.aside", "The check was stopped, so there is no verdict.");
    if (state === "refused") return h("p.bad", "It could not be checked.");
    const played = `${fights} ${encounter ? "fights of your encounter" : "made-up fights"}`;
    if (ok) return h("p", h("b.fine", `It passed, in ${played}.`), ` ${PASSED}`);
    const neverFired = problems.every(({ kind, is_fault }) => kind === "unused" || !is_fault);
    return h("p", h("b.bad", neverFired ? `It never came into play in ${played}.` : "It failed."));
  }

  const remedies = () => [
    button("Check on my encounter", () => run(rules.current(), { encounter: draft.get("encounter") })),
    last.fights < MORE_FIGHTS &&
      button(`Check ${MORE_FIGHTS} fights`, () =>
        run(rules.current(), { fights: MORE_FIGHTS, encounter: last.encounter }),
      ),
  ];

  const isFresh = (rule) =>
    last?.key === keyOf(rule) && (!last.encounter || keyOf(last.encounter) === keyOf(draft.get("encounter")));

  function draw(rule) {
    const fresh = isFresh(rule);
    if (!fresh) stopper?.abort();
    if (!last || (drawn?.last === last && drawn.state === last.state && drawn.fresh === fresh)) return;
    drawn = { last, state: last.state, fresh };
    const findings = last.problems.map((each) =>
      problemOf(each, fresh && goTo, fresh && each.kind === "unused" && remedies()),
    );
    refill(
      body,
      !fresh &&
        last.state !== "stopped" &&
        h("p.caveat", "Something has changed since this verdict. Test the rule again."),
      h(`div.stack${fresh ? "" : ".stale"}`, headline(last), findings, last.printout && printed(last.printout)),
    );
  }

  return {
    element: h("section.panel.card.stack", { "aria-label": "Does it work?" }, h("h2", "Does it work?"), body),
    run,
    draw,
    stop: () => stopper?.abort(),
    problems: (rule) => (isFresh(rule) ? last.problems : []),
  };
}
