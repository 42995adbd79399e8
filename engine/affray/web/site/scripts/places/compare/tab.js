// One study's tab, made from its form in `web/api/study_forms.py`. The draft keeps its fields under the study's name.

import { h } from "../../dom.js";
import * as draft from "../../draft.js";
import { CONTROLS } from "./controls.js";
import { runner } from "./runner.js";

/**
 * `choices()` gives the form of the settings, with its specs and sides, once it is known.
 * @param {StudyForm} form
 * @param {StudyContext["choices"]} choices
 */
export function studyTab({ name, question, about, start, fields }, choices) {
  const study = runner(name, { start });
  const kept = () => /** @type {StudyFields} */ (draft.get(name, {}));
  /** @param {StudyFields} some */
  const keep = (some) => draft.set(name, { ...kept(), ...some });
  const controls = fields.map((each) => CONTROLS[each.kind](each, { kept, keep, choices }));
  const given = () => Object.fromEntries(fields.map((each, at) => [each.name, controls[at].value()]));
  const element = h(
    "div.stack",
    question &&
      h(
        "section.panel.card.stack",
        h("h2", question),
        h("p.aside", about),
        h(
          "div.pair",
          controls.map((each) => each.element),
        ),
      ),
    study.element,
  );

  function draw() {
    for (const each of controls) each.draw?.();
    // A study begun before its choices have come would be dropped when they did.
    if (Object.values(given()).includes(undefined)) study.clear();
    else study.outdate(given(), { willRun: !start });
  }

  async function show() {
    if (!start) return study.refresh(given());
    await Promise.all(controls.map((each) => each.load?.()));
    draw();
  }

  draft.watch([name], draw);
  // One that runs by itself has no controls, and drawing would take away its error or its offer.
  const onChoices = () => start && draw();
  return { element, draw, onChoices, show, finish: () => study.finish(given()) };
}
