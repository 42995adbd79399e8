// Small things that several parts of this place use.

import { button, h, refill, tick } from "../../dom.js";
import { Refusal, Stopped } from "../../refusals.js";

/** Do something, and show in `problem` why it was refused. Resolves to whether it was done. */
export async function attempt(problem, action) {
  problem.textContent = "";
  try {
    await action();
    return true;
  } catch (error) {
    if (error instanceof Refusal) problem.textContent = error.message;
    else if (!(error instanceof Stopped)) throw error;
    return false;
  }
}

export const problemLine = () => h("p.problem", { role: "alert" });

export const form = (onSubmit, ...content) =>
  h("form.stack", { onsubmit: (event) => (event.preventDefault(), onSubmit()) }, content);

/** Give a select other options, each a value and a label. It keeps its value if that is still among them. */
export function offer(select, options) {
  const { value } = select;
  select.replaceChildren(...options.map(([key, label]) => h("option", { value: key }, label)));
  if (options.some(([key]) => key === value)) select.value = value;
}

export const suggest = (datalist, values) => datalist.replaceChildren(...values.map((value) => h("option", { value })));

export const dot = (series) => series !== null && h(`i.fight-dot.series-${series}`);

/** Who plays, and with what dice. `chosen` is { control, dice }, and `onChange` is given another. */
export function seatingFields(sides, chosen, onChange, group) {
  const change = (some) => onChange((chosen = { ...chosen, ...some }));
  const play = (side, on) =>
    change({
      control: sides.map(({ name }) => name).filter((name) => (name === side ? on : chosen.control.includes(name))),
    });
  const dice = (value, label) =>
    tick(label, chosen.dice === value, () => change({ dice: value }), {
      type: "radio",
      name: group,
      "data-key": value,
    });
  return [
    h(
      "fieldset",
      h("legend", "Sides that you play"),
      sides.map(({ name, label, series, size }) =>
        tick(
          [dot(series), h("span", label, size && h("span.aside", ` ${size}`))],
          chosen.control.includes(name),
          (on) => play(name, on),
          { "data-key": `side ${name}` },
        ),
      ),
      h("p.aside", "Affray plays the others, and keeps their secrets from you."),
    ),
    h(
      "fieldset",
      h("legend", "Dice and cards"),
      dice("seed", "Affray rolls and deals"),
      dice("ask", "I type in real ones"),
    ),
  ];
}

/** A long job's progress, with a way to stop it. Only one runs at a time. */
export class LongJob {
  element = h("div.fight-job");
  #stopper = null;

  /** `job` is given the settings for `ask`. */
  async run(label, job) {
    this.stop();
    const stopper = (this.#stopper = new AbortController());
    const bar = h("progress", { "aria-label": label });
    refill(
      this.element,
      h("span.aside", label),
      bar,
      button("Stop", () => this.stop(), "quiet"),
    );
    try {
      return await job({ signal: stopper.signal, onProgress: ({ done, expected }) => (bar.value = done / expected) });
    } finally {
      if (this.#stopper === stopper) this.stop();
    }
  }

  stop() {
    this.#stopper?.abort();
    this.#stopper = null;
    this.element.replaceChildren();
  }
}
