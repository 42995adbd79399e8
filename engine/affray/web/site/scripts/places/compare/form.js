// The settings: which rules, how many fights, which dice, and whose report it is.

import { field, h, refill, select } from "../../dom.js";
import { latestOnly } from "../../engine.js";
import { Refusal } from "../../refusals.js";
import { offers } from "./loose.js";
import { allowed, awaiting, change, editSpecs, editsDone, encounter, filesFor, settings } from "./settings.js";
import { systemsList } from "./systems.js";

/**
 * A whole number. What the browser will not accept is shown as wrong, and is not kept.
 * @param {string} label
 * @param {{ min: number, max?: number }} limits
 * @param {(number: number) => unknown} keep
 */
export function numberField(label, limits, keep) {
  const wrong = h("span.wrong");
  const note = () => {
    wrong.textContent = input.validationMessage;
    input.ariaInvalid = String(!input.validity.valid);
  };
  const oninput = () => {
    note();
    if (input.validity.valid) keep(input.valueAsNumber);
  };
  /** @type {HTMLInputElement} */
  const input = h("input", { type: "number", required: true, step: 1, oninput, "aria-label": label, ...limits });
  /** @param {number} value */
  const set = (value) => {
    if (document.activeElement === input) return;
    input.valueAsNumber = value;
    note();
  };
  return { element: field(label, input, wrong), input, set };
}

/**
 * What is being typed is left as it is, since a spec does not keep a label's last space.
 * @param {SpecsForm["labelled"][number]} labelled
 * @param {number} at
 */
function labelField({ spec, label }, at) {
  const key = `label:${at}`;
  const focused = document.activeElement;
  const value = focused instanceof HTMLInputElement && focused.dataset.key === key ? focused.value : label;

  return field(
    spec,
    h("input", {
      value,
      placeholder: "No label",
      oninput: (event) => editSpecs("set_label", { at, label: event.target.value }),
      "data-key": key,
      "aria-label": `Label for ${spec}`,
    }),
  );
}

/**
 * `onForm` is given each new form, as Python made it.
 * @param {(form: SpecsForm) => void} onForm
 */
export function settingsForm(onForm) {
  const askLatest = latestOnly();
  const systems = systemsList(update);
  const problem = h("p.problem");
  const fights = numberField("Fights", { min: 1 }, (number) => change({ fights: number }));
  const seed = numberField("Seed", { min: 0, max: Number.MAX_SAFE_INTEGER }, (number) => change({ seed: number }));
  const choices = h("div.stack");
  const labels = h("div.stack");
  const oninput = () => change({ specs: typed.value.split("\n").filter((line) => line.trim()) });
  /** @type {HTMLTextAreaElement} */
  const typed = h("textarea", { rows: 4, spellcheck: false, placeholder: "Every system", oninput });
  const element = h(
    "div.stack",
    h(
      "section.panel.card.stack",
      h("h2", "Systems and house rules"),
      problem,
      systems.element,
      h("details", h("summary.aside", "Labels, to name these in the report"), labels),
    ),
    h(
      "section.panel.card.stack",
      h("h2", "The fights"),
      h("div.pair", fights.element, seed.element),
      h("p.aside", "More fights narrow the ranges. The same seed gives the same dice."),
      choices,
      h(
        "details",
        h("summary.aside", "The rules as text"),
        field("One rule spec a line, such as d3 or Crits=d3+crits(side=party)", typed),
      ),
    ),
  );
  refill(systems.element, h("p.aside", "Reading the rulebooks…"));
  let asked = 0;

  async function update() {
    const number = ++asked;
    const lastEdit = editsDone();
    await lastEdit;
    const { specs, side, ...numbers } = settings();
    fights.set(numbers.fights);
    seed.set(numbers.seed);
    if (document.activeElement !== typed) typed.value = specs.join("\n");
    const [files, offered] = await Promise.all([filesFor(specs), offers()]);
    if (number !== asked) return;
    /** @type {SpecsForm} */
    let form;
    try {
      form = await askLatest(
        "comparing.form",
        { encounter: encounter(), specs, offered },
        { files: allowed(files), onWarning() {} },
      );
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      problem.textContent = `${error.message}\nThe rules can still be changed under “The rules as text”.`;
      return;
    }
    // A form from before the latest click or key would take that back.
    if (number !== asked || lastEdit !== editsDone()) return;
    problem.textContent = "";
    fights.input.max = String(form.most_fights);
    systems.show(form, awaiting(files));
    refill(labels, form.labelled.map(labelField));
    /** @param {string} first */
    const lead = (first) => change({ specs: [first, ...form.specs.filter((spec) => spec !== first)] });
    const about = form.sides.find((each) => each === side) ?? form.sides[0];
    refill(
      choices,
      about &&
        field(
          "The report is about",
          select(form.sides, about, (chosen) => change({ side: chosen }), { "data-key": "side" }),
        ),
      form.specs.length > 1 &&
        field("Differences are measured from", select(form.specs, form.specs[0], lead, { "data-key": "lead" })),
    );
    onForm(form);
  }

  return { element, update };
}
