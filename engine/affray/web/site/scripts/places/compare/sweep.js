// The tab for a sweep: what to vary, and what to measure.

import { field, h, refill, select } from "../../dom.js";
import * as draft from "../../draft.js";
import { latestOnly } from "../../engine.js";
import { Refusal } from "../../refusals.js";
import { numberField } from "./form.js";
import { runner } from "./runner.js";
import { allowed, encounter, filesFor, settings } from "./settings.js";

const MEASURES = [
  ["losses", "The chance of losing someone"],
  ["wins", "The chance of winning"],
  ["health", "Health left"],
  ["length", "Length of the fight"],
];
const USUAL = { axes: [], measure: "losses", fights: 200 };
const OTHER = "other";

// An axis is { name, values }. With the name OTHER, its values are the whole of `name=values`.
const kept = () => ({ ...USUAL, ...draft.get("sweep", {}) });
const keep = (some) => draft.set("sweep", { ...kept(), ...some });

export function sweepTab() {
  const askLatest = latestOnly();
  const study = runner("studies.sweep", { start: "Run the sweep" });
  const controls = h("div.stack", h("p.aside", "Finding what can be varied…"));
  const measure = select(MEASURES, kept().measure, (chosen) => keep({ measure: chosen }));
  const fights = numberField("Fights at each value", { min: 1 }, (number) => keep({ fights: number }));
  const element = h("div.stack",
    h("section.panel.card.stack",
      h("h2", "Where does the fight tip?"),
      h("p.aside", "A sweep compares again at each value of something, such as the number of foes. It takes up to a few minutes."),
      controls,
      h("div.pair", field("Measure", measure), fights.element)),
    study.element);
  let variables = [];

  /** Those that were chosen for another encounter are dropped. */
  function axes() {
    const usable = kept().axes.filter(({ name }) => name === OTHER || variables.some((each) => each.name === name));
    return usable.length ? usable : variables.slice(0, 1).map(({ name, values }) => ({ name, values }));
  }

  function axisFields(at) {
    const axis = axes()[at];
    const put = (changed) => keep({ axes: axes().toSpliced(at, 1, ...(changed ? [changed] : [])) });
    const choose = (name) => put(name && { name, values: variables.find((each) => each.name === name)?.values ?? "" });
    const groups = [...Map.groupBy(variables, (each) => each.group)].map(([label, own]) =>
      h("optgroup", { label }, own.map((each) => h("option", { value: each.name }, each.label))));
    const what = h("select", { value: axis?.name ?? "", onchange: () => choose(what.value), "data-key": `what:${at}` },
      at > 0 && h("option", { value: "" }, "Nothing else"), groups, h("option", { value: OTHER }, "Something else…"));
    const values = axis && h("input", {
      value: axis.values, spellcheck: false, oninput: () => put({ name: axis.name, values: values.value }), "data-key": `values:${at}`,
    });
    const hint = axis?.name === OTHER ? "What and its values, such as orc.d3.hp=4..12" : "Values, as a list or a range such as 2..8";
    return h("div.pair", field(at ? "And also, for a heat map" : "Vary", what), axis && field(hint, values));
  }

  function given() {
    const { specs, seed, side } = settings();
    const vary = axes().map(({ name, values }) => (name === OTHER ? values : `${name}=${values}`));
    return { encounter: encounter(), specs, seed, side, vary, measure: kept().measure, fights: kept().fights };
  }

  function draw() {
    measure.value = kept().measure;
    fights.set(kept().fights);
    // A sweep begun now would have nothing to vary, and be dropped when the choices came.
    if (!variables.length) return;
    refill(controls, axisFields(0), axisFields(1));
    study.outdate(given());
  }

  async function show() {
    const { specs } = settings();
    const files = allowed(await filesFor(specs));
    try {
      variables = await askLatest("studies.variables", { encounter: encounter(), specs }, { files, onWarning() {} });
      draw();
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refill(controls, h("p.problem", error.message));
    }
  }

  draw();
  draft.watch(["sweep"], draw);
  return { element, show, outdate: () => variables.length && study.outdate(given()) };
}
