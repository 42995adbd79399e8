// A study's report as the workbench shows it: the page, with buttons in place of its shell commands.

import { button, h } from "../../dom.js";
import { download } from "../../files.js";
import { go } from "../../places.js";
import { mend, showReport } from "../../reports.js";
import { glancePanel } from "./glance.js";
import { filesFor } from "./settings.js";

const STYLE = `
  main { gap: 18px; padding-bottom: 0; }
  button { min-height: 34px; max-width: 100%; padding: 4px 12px; border: 1px solid var(--line); border-radius: 7px;
           background: var(--panel); color: var(--accent); font: 600 14px var(--sans); cursor: pointer; }
  button:hover { background: var(--well); }`;
// Warnings belong straight under the figures that they are about.
const UNDER_THE_GLANCE = ".warnings { order: -1; }";

/** `show(report, given)` draws what a study found when it was given that. */
export function figures(name, { glance, askAbout, more }) {
  const [above, host, below] = [h("div"), h("div.report"), h("div.stack")];
  const element = h("div.figures.stack", { hidden: true }, above, host, below);

  function show(report, { encounter, seed = 1 }) {
    const watch = async (rules, fight) => go("fight", { watch: { encounter, rules, seed, fight, files: await filesFor([rules]) } });
    const hasGlance = glance && report.glance;
    const adapt = (page) => {
      offerFights(page, report.watchable, watch);
      // The line above the figures says that they are partial, and why. A download keeps the page's own words.
      if (report.partial && !report.figures.error) page.querySelector("body > .caveat")?.remove();
    };
    mend(above, [hasGlance && glancePanel(report.glance, watch, askAbout), more?.(report)].filter(Boolean));
    above.hidden = !above.firstChild;
    showReport(host, report.html, { adapt, style: STYLE + (hasGlance ? UNDER_THE_GLANCE : "") });
    mend(below, [downloads(name, report), commandLine(report)]);
    element.hidden = false;
  }

  return { element, show };
}

function offerFights(page, watchable, watch) {
  for (const code of page.querySelectorAll("code")) {
    const found = watchable.find(({ command }) => command === code.textContent);
    if (!found) continue;
    const note = code.closest("section").querySelector(".note");
    if (note) note.textContent = "The same dice, and another ending.";
    code.replaceWith(button(`Watch fight ${found.fight} under ${found.rules}`, () => watch(found.rules, found.fight)));
  }
}

function downloads(name, { html, csv }) {
  // Without the mark, Excel reads anything but ASCII in the local code page.
  const marked = (text) => (/^[\0-\x7f]*$/.test(text) ? text : `\ufeff${text}`);
  return h("div.row",
    button("Download the report", () => download(`${name}.html`, html)),
    csv && button("Download CSV", () => download(`${name}.csv`, marked(csv))));
}

const commandLine = ({ command }) =>
  h("details",
    h("summary.aside", "The same at a command line"),
    h("pre.code", command),
    h("p.aside", "Save the encounter, and any files that the rules name, and put its file in place of ENCOUNTER."));
