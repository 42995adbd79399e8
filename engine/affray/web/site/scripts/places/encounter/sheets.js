// What each system makes of one combatant, and where each figure came from.

import { button, h, refill } from "../../dom.js";

/** @import { Row } from "./model.js" */

/**
 * @param {Row} row
 * @param {string} id
 */
export function sheetsOf(row, id) {
  const element = h("div.sheets");
  let system = "";
  let drawn = "";

  /** @param {boolean} isStale */
  function draw(isStale) {
    const sheets = row.checked?.sheets ?? {};
    if (!(system in sheets)) system = Object.keys(sheets)[0] ?? "";
    const signature = JSON.stringify([sheets, system, isStale]);
    if (signature === drawn) return;
    drawn = signature;
    /** @param {string} name */
    const choose = (name) =>
      button(
        name,
        () => {
          system = name;
          draw(isStale);
        },
        "",
        { "aria-pressed": String(name === system), "data-key": `${id}-sheet-${name}` },
      );
    refill(
      element,
      system && [
        h("div.row", h("h3.eyebrow", "Its sheet in"), Object.keys(sheets).map(choose)),
        isStale && h("p.aside", "Out of date, until the encounter can be read again."),
        h(
          `table${isStale ? ".stale" : ""}`,
          h(
            "thead.unseen",
            h(
              "tr",
              ["Statistic", "Value", "Origin", "From"].map((heading) => h("th", heading)),
            ),
          ),
          h("tbody", sheets[system].map(line)),
        ),
      ],
    );
  }
  return { element, draw };
}

/** @param {SheetLine} line */
const line = ({ name, value, origin, why }) =>
  h(
    "tr",
    h("th", { scope: "row" }, name.replaceAll("_", " ")),
    h("td", value),
    h("td", h(`span.origin.${origin}`, origin)),
    h("td.aside", why),
  );
