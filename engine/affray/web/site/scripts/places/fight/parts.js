// Small things that several parts of this place use.

import { button, h, refill, tick } from "../../dom.js";
import { Refusal, Stopped } from "../../refusals.js";

/**
 * Do something, and show in `problem` why it was refused. Resolves to whether it was done.
 * @param {HTMLElement} problem
 * @param {() => unknown} action
 */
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

/** @type {(onSubmit: () => unknown, ...content: import("../../dom.js").Children) => HTMLFormElement} */
export const form = (onSubmit, ...content) =>
  h(
    "form.stack",
    {
      onsubmit: (event) => {
        event.preventDefault();
        onSubmit();
      },
    },
    content,
  );

/**
 * Give a select other options, each a value and a label. It keeps its value if that is still among them.
 * @param {HTMLSelectElement} select
 * @param {string[][]} options
 */
export function offer(select, options) {
  const { value } = select;
  select.replaceChildren(...options.map(([key, label]) => h("option", { value: key }, label)));
  if (options.some(([key]) => key === value)) select.value = value;
}

/** @type {(datalist: HTMLDataListElement, values: string[]) => void} */
export const suggest = (datalist, values) => datalist.replaceChildren(...values.map((value) => h("option", { value })));

/**
 * A handler that ignores the second click of a double click, which would answer a question that nobody has read.
 * @type {(action: () => unknown) => (event: MouseEvent) => unknown}
 */
export const once = (action) => (event) => event.detail < 2 && action();

/** @param {string[]} figure With its interval. */
export const figureCell = ([figure, interval]) => h("td", h("b", figure), h("small", interval));

/**
 * @param {string[]} columns
 * @param {import("../../dom.js").Children} rows The cells of each.
 */
export function figuresTable(columns, rows, caption = "") {
  const headings = columns.map((each) => h("th", { scope: "col" }, each));
  const lines = rows.map((cells) => h("tr", cells));
  return h(
    "table.fight-figures",
    caption && h("caption.eyebrow", caption),
    h("thead", h("tr", headings)),
    h("tbody", lines),
  );
}

/** @param {number | null} series */
export const dot = (series) => series !== null && h(`i.fight-dot.series-${series}`);

/**
 * Who plays, and with what dice. `group` names its radio buttons.
 * @param {FightSide[]} sides
 * @param {Seating} chosen
 * @param {(chosen: Seating) => unknown} onChange
 * @param {string} group
 */
export function seatingFields(sides, chosen, onChange, group) {
  /** @param {Partial<Seating>} some */
  const change = (some) => {
    chosen = { ...chosen, ...some };
    onChange(chosen);
  };
  /** @type {(side: string, on: boolean) => void} */
  const play = (side, on) =>
    change({
      control: sides.map(({ name }) => name).filter((name) => (name === side ? on : chosen.control.includes(name))),
    });
  /** @type {(value: Seating["dice"], label: string) => HTMLElement} */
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
  /** @type {AbortController | null} */
  #stopper = null;

  /**
   * `job` is given the settings for `ask`.
   * @template T
   * @param {string} label
   * @param {(settings: RunOptions) => Promise<T>} job
   */
  async run(label, job) {
    this.stop();
    const stopper = new AbortController();
    this.#stopper = stopper;
    const bar = h("progress", { "aria-label": label });
    refill(
      this.element,
      h("span.aside", label),
      bar,
      button("Stop", () => this.stop(), "quiet"),
    );
    try {
      return await job({
        signal: stopper.signal,
        onProgress: ({ done, expected }) => {
          bar.value = done / expected;
        },
      });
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
