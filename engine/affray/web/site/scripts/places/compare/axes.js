// The control for what a study varies: one or two things, each with its values.

import { field, h, refill } from "../../dom.js";
import { latestOnly } from "../../engine.js";
import { Refusal } from "../../refusals.js";
import { allowed, encounter, filesFor, settings } from "./settings.js";

const OTHER = "other";

/**
 * It keeps `axes`, each { name, values }. With the name OTHER, the values are the whole of `name=values`.
 * @param {StudyField} _
 * @param {StudyContext} study
 * @returns {StudyControl}
 */
export function axesControl(_, { kept, keep }) {
  const askLatest = latestOnly();
  const element = h("div.stack.wide", h("p.aside", "Finding what can be varied…"));
  /** @type {SweepVariable[]} */
  let variables = [];

  /** Those that were chosen for another encounter are dropped. */
  function axes() {
    const usable = (kept().axes ?? []).filter(
      ({ name }) => name === OTHER || variables.some((each) => each.name === name),
    );
    return usable.length ? usable : variables.slice(0, 1).map(({ name, values }) => ({ name, values }));
  }

  /** @param {number} at */
  function axisFields(at) {
    const axis = axes()[at];
    /** @param {SweepAxis | ""} changed */
    const put = (changed) => keep({ axes: axes().toSpliced(at, 1, ...(changed ? [changed] : [])) });
    /** @param {string} name */
    const choose = (name) => put(name && { name, values: variables.find((each) => each.name === name)?.values ?? "" });
    const groups = [...new Set(variables.map((each) => each.group))].map((label) =>
      h(
        "optgroup",
        { label },
        variables.filter((each) => each.group === label).map((each) => h("option", { value: each.name }, each.label)),
      ),
    );
    const what = h(
      "select",
      { value: axis?.name ?? "", onchange: (event) => choose(event.target.value), "data-key": `what:${at}` },
      at > 0 && h("option", { value: "" }, "Nothing else"),
      groups,
      h("option", { value: OTHER }, "Something else…"),
    );
    const values =
      axis &&
      h("input", {
        value: axis.values,
        spellcheck: false,
        oninput: (event) => put({ name: axis.name, values: event.target.value }),
        "data-key": `values:${at}`,
      });
    const hint =
      axis?.name === OTHER
        ? "What and its values, such as orc.d3.hp=4..12"
        : "Values, as a list or a range such as 2..8";
    return h("div.pair", field(at ? "And also, for a heat map" : "Vary", what), axis && field(hint, values));
  }

  async function load() {
    const { specs } = settings();
    const files = allowed(await filesFor(specs));
    try {
      variables = await askLatest("comparing.variables", { encounter: encounter(), specs }, { files, onWarning() {} });
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      variables = [];
      refill(element, h("p.problem", error.message));
    }
  }

  /** @param {SweepAxis} axis */
  const spell = ({ name, values }) => (name === OTHER ? values : `${name}=${values}`);
  return {
    element,
    load,
    draw: () => variables.length && refill(element, axisFields(0), axisFields(1)),
    value: () => (variables.length ? axes().map(spell) : undefined),
  };
}
