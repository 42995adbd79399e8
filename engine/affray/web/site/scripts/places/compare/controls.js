// A control for each kind of field in `web/api/study_forms.py`.
//
// Each is made from its field and the study's { kept, keep, choices }, and has:
//   value()    the study's argument, or undefined until it is known
//   element    unless the value comes from the place's settings
//   draw()     to show what is kept now
//   load()     if it has to ask the engine for something

import { field, h, refill, select } from "../../dom.js";
import { axesControl } from "./axes.js";
import { numberField } from "./form.js";
import { encounter, settings } from "./settings.js";

const setting = (key) => () => ({ value: () => settings()[key] });

/** `options()` are [value, label] pairs. If what is kept is not among them, the value is `usual()`, or else the first. */
function menu({ name, label }, { kept, keep }, options, usual = () => undefined) {
  const element = h("div");
  const values = () => options().map(([value]) => value);
  const value = () => [kept()[name], usual(), ...values()].find((each) => values().includes(each));
  const draw = () =>
    refill(
      element,
      field(
        label,
        select(options(), value(), (chosen) => keep({ [name]: chosen }), { "data-key": name }),
      ),
    );
  return { element, draw, value };
}

function sideOrEach(declared, study) {
  const options = () =>
    study.choices() ? [...study.choices().sides.map((side) => [side, side]), ["", "each side"]] : [];
  return menu(declared, study, options, () => settings().side);
}

function count({ name, label, default: usual }, { kept, keep }) {
  const { element, set } = numberField(label, { min: 1 }, (number) => keep({ [name]: number }));
  const value = () => kept()[name] ?? usual;
  return { element, draw: () => set(value()), value };
}

function typed(tag, { name, label, default: usual }, { kept, keep }) {
  const box = h(tag, { spellcheck: false, oninput: () => keep({ [name]: box.value }) });
  const value = () => kept()[name] ?? usual ?? "";
  return { element: field(label, box), draw: () => box.value === value() || (box.value = value()), value };
}

function lines(declared, study) {
  const control = typed("textarea", declared, study);
  return {
    ...control,
    value: () =>
      control
        .value()
        .split("\n")
        .filter((line) => line.trim()),
  };
}

export const CONTROLS = {
  encounter: () => ({ value: encounter }),
  specs: setting("specs"),
  seed: setting("seed"),
  fights: setting("fights"),
  side: setting("side"),
  one_spec: (declared, study) =>
    menu(declared, study, () => study.choices()?.labelled.map(({ spec, label }) => [spec, label || spec]) ?? []),
  side_or_each: sideOrEach,
  axes: axesControl,
  choice: (declared, study) =>
    menu(
      declared,
      study,
      () => Object.entries(declared.choices),
      () => declared.default,
    ),
  count,
  text: (declared, study) => typed("input", declared, study),
  lines,
};
