// The control for one option of a system or house rule, from Python's description of it.

import { button, h, select } from "../../dom.js";

import { chooseFile, textOf } from "../../files.js";
import { addFile, ownFiles } from "./settings.js";

/** @typedef {(option: OptionForm, set: (value: string) => unknown, attributes: Record<string, unknown>) => HTMLElement} Control */

const TABLES = [".csv", ".tsv", ".txt", ".toml", ".json"];

/**
 * `set(value)` is given "" for the default. `key` names the control across redraws.
 * @param {OptionForm} option
 * @param {string} key
 * @param {(value: string) => unknown} set
 */
export function optionField(option, key, set) {
  const { name, doc, kind, value, readings, problem } = option;
  const label = name.replaceAll("_", " ");
  const settings = { "data-key": key, "aria-label": label, "aria-description": doc, "aria-invalid": !!problem };
  const control = { choice, text, file }[kind](option, set, settings);
  const alsoRead = kind === "text" && readings.length > 0 && ` Also read as ${readings.join(" or ")}.`;
  return h(
    `div.option${value ? ".changed" : ""}`,
    h("label", h("span", label), control),
    kind === "file" &&
      button("Choose a file…", async () => set(await chooseTable()), "", { "data-key": `${key}:choose` }),
    doc &&
      h(
        "p.aside",
        doc.split("`").map((piece, at) => (at % 2 ? h("code", piece) : piece)),
        alsoRead,
      ),
    problem && h("p.problem", problem),
  );
}

/**
 * A value that is not among the choices, as a link may bring, is still shown.
 * @type {Control}
 */
function choice({ default: usual, choices, value }, set, settings) {
  const values = new Set([...choices, value].filter(Boolean));
  return select([["", `${usual} (default)`], ...values], value, set, settings);
}

/** @type {Control} */
function text({ default: usual, value }, set, settings) {
  return h("input", {
    value,
    placeholder: usual,
    spellcheck: false,
    autocomplete: "off",
    oninput: (event) => set(event.target.value),
    ...settings,
  });
}

/** @type {Control} */
function file(option, set, settings) {
  const tables = Object.keys(ownFiles()).filter((name) => TABLES.some((ending) => name.toLowerCase().endsWith(ending)));
  return choice({ ...option, choices: tables.map((name) => `./${name}`) }, set, settings);
}

async function chooseTable() {
  const chosen = await chooseFile("Choose a table", TABLES);
  return `./${addFile(chosen.name, await textOf(chosen))}`;
}
