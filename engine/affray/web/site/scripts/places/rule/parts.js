// What can be patched in a rule set: a list to search, and each part's words, fields and code.

import { isCode } from "../../consent.js";
import { button, field, h, refill, sure } from "../../dom.js";
import { ask, latestOnly } from "../../engine.js";
import { Stopped } from "../../refusals.js";
import { problemFrom } from "./problems.js";
import * as rules from "./rules.js";

/** @import { Child } from "../../dom.js" */

/**
 * `retype(text)` puts a new text in the editor.
 * @param {{ retype: (text: string) => void }} handlers
 */
export function parts({ retype }) {
  const askLatest = latestOnly();
  const search = h("input", { type: "search", placeholder: "damage, initiative, shield…", oninput: filter });
  const count = h("p.aside", { role: "status" });
  const list = h("div.list");
  let ruleset = "";
  /** @type {{ element: HTMLElement, rows: ReturnType<typeof row>[] }[]} */
  let groups = [];

  /** @param {string} wanted */
  async function draw(wanted) {
    if (wanted === ruleset) return;
    ruleset = wanted;
    groups = [];
    refill(list, h("progress", { "aria-label": "Reading the rules" }));
    try {
      groups = Object.entries(await askLatest("authoring.parts", { ruleset })).map(([name, entries]) => {
        const rows = entries.map(row);
        return {
          rows,
          element: h(
            "section",
            h("h3.eyebrow", name),
            rows.map((each) => each.element),
          ),
        };
      });
      refill(
        list,
        groups.map((each) => each.element),
      );
      filter();
    } catch (error) {
      if (error instanceof Stopped) return;
      ruleset = "";
      refill(list, h("p.problem", problemFrom(error).message));
    }
  }

  function filter() {
    const words = plain(search.value).split(" ");
    let shown = 0;
    for (const { element, rows } of groups) {
      for (const each of rows) each.element.hidden = !words.every((word) => each.words.includes(word));
      const matches = rows.filter((each) => !each.element.hidden).length;
      element.hidden = !matches;
      shown += matches;
    }
    count.textContent = shown
      ? `${shown} in ${ruleset}. Open one to see more, and to add it to your rule.`
      : `Nothing in ${ruleset} has those words.`;
    list.scrollTop = 0;
  }

  /** @param {string} text */
  const plain = (text) => text.toLowerCase().replaceAll("_", " ");

  /** @param {PatchablePart} part */
  function row({ id, name, kind, doc }) {
    const more = h("div.stack.more");
    /** @type {HTMLDetailsElement} */
    const element = h(
      "details",
      { ontoggle: () => element.open && explain(id, more) },
      h("summary", h("code", name), " ", h("span.tag", kind), h("span.aside", doc)),
      more,
    );
    return { element, words: plain(`${id} ${name} ${kind} ${doc}`) };
  }

  /**
   * @param {string} id
   * @param {HTMLElement} into
   */
  async function explain(id, into) {
    const {
      usage,
      source,
      subject,
      fields = {},
      combatant = {},
      result,
      tags = [],
      example,
      code,
    } = await ask("authoring.part", { ruleset, id });
    /** @type {(label: string, words: Child) => Child} */
    const line = (label, words) => words && h("p", h("span.aside", `${label} `), words);
    /** @param {Record<string, string>} types */
    const table = (types) =>
      h(
        "dl",
        Object.entries(types).map(([name, type]) => [h("dt", h("code", name)), h("dd.aside", type)]),
      );
    refill(
      into,
      usage && h("pre.code", usage),
      line("Source:", source),
      line("It is about", subject && h("code", subject)),
      Object.keys(fields).length > 0 && table(fields),
      line("It gives", result && h("code", result)),
      line("Its terms' tags are", tags.join(", ")),
      example && [
        h("pre.code", example),
        h(
          "div.row",
          button("Add this to my rule", () => insert(id, example)),
        ),
      ],
      subject && h("details", h("summary.aside", `What a combatant has in ${ruleset}`), table(combatant)),
      code && h("details", h("summary.aside", `How ${ruleset} does it`), h("pre.code", code)),
    );
  }

  /**
   * @param {string} id
   * @param {string} example
   */
  async function insert(id, example) {
    const { name, text } = sure(rules.current());
    // A TOML rule can hold no code, so the patch starts a rule of its own.
    if (!isCode(name)) return rules.show(rules.add("my_rule.py", example, true), ruleset);
    const patched = await ask("authoring.insert", { ruleset, id, text: text.replace(/\r\n?/g, "\n") });
    if (rules.current()?.text === text) retype(patched);
  }

  return {
    element: h(
      "div.parts.panel.card.stack",
      field("Search the rules, events, options and tables", search),
      count,
      list,
    ),
    draw,
  };
}
