// A study's report as the workbench shows it: the page, with buttons in place of its shell commands.

import { dialog } from "../../dialogs.js";
import { button, h } from "../../dom.js";
import { download } from "../../files.js";
import { go } from "../../places.js";
import { mend, showReport } from "../../reports.js";
import { glancePanel } from "./glance.js";
import { filesFor } from "./settings.js";

const [AS_HTML, AS_CSV] = ["Report (HTML)", "Figures (CSV)"];
const STYLE = `
  main { gap: 18px; padding-bottom: 0; }
  button { min-height: 34px; max-width: 100%; padding: 4px 12px; border: 1px solid var(--line); border-radius: 7px;
           background: var(--panel); color: var(--accent); font: 600 14px var(--sans); cursor: pointer; }
  button:hover { background: var(--well); }`;
// Warnings belong straight under the figures that they are about.
const UNDER_THE_GLANCE = ".warnings { order: -1; }";

/** `show(report, given)` draws what a study found when it was given that, and gives its subtitle. `save()` offers it. */
export function figures(name, { glance, askAbout, more, adapt }) {
  const [above, host] = [h("div"), h("div.report")];
  const element = h("div.figures.stack", { hidden: true }, above, host);
  let latest;

  function show(report, { encounter, seed = 1 }) {
    const watch = async (rules, which) => go("fight", { watch: { encounter, rules, seed, ...which, files: await filesFor([rules]) } });
    const hasGlance = glance && report.glance;
    let subtitle;
    const fit = (page) => {
      subtitle = page.querySelector(".subtitle").textContent;
      adapt?.(page, report);
      pointToBetterPlay(page);
      offerFights(page, report.watchable, watch);
      // The line above the figures says that they are partial, and why. A download keeps the page's own words.
      if (report.partial && !report.figures.error) page.querySelector("body > .caveat")?.remove();
    };
    mend(above, [hasGlance && glancePanel(report.glance, watch, askAbout), more?.(report)].filter(Boolean));
    above.hidden = !above.firstChild;
    showReport(host, report.html, { adapt: fit, style: STYLE + (hasGlance ? UNDER_THE_GLANCE : "") });
    latest = report;
    element.hidden = false;
    return subtitle;
  }

  return { element, show, save: () => offerDownloads(name, latest) };
}

function offerFights(page, watchable, watch) {
  for (const code of page.querySelectorAll("code")) {
    const found = watchable.find(({ command }) => command === code.textContent);
    if (!found) continue;
    const note = code.closest("section").querySelector(".note");
    if (note) note.textContent = "The same dice, and another ending.";
    code.replaceWith(button(`Watch fight ${found.fight} under ${found.rules}`, () => watch(found.rules, { fight: found.fight })));
  }
}

function pointToBetterPlay(page) {
  for (const warning of page.querySelectorAll(".warnings li")) {
    if (warning.textContent.includes("affray tune")) warning.append(" In the workbench, use Better play in Compare.");
  }
}

async function offerDownloads(name, { html, csv, command, partial }) {
  const content = [
    h("p", "The report is one page, which opens in any browser and needs no connection.", partial && " It is marked as partial."),
    h("details",
      h("summary.aside", "The same at a command line"),
      h("div.stack",
        h("p.aside", "Save the encounter, and any files that the rules name, and put its file in place of ENCOUNTER."),
        h("pre.code", command))),
  ];
  const chosen = await dialog("Download", content, csv ? [AS_HTML, AS_CSV] : [AS_HTML]);
  if (chosen === AS_HTML) download(`${name}.html`, html);
  // Without the mark, Excel reads anything but ASCII in the local code page.
  if (chosen === AS_CSV) download(`${name}.csv`, /^[\0-\x7f]*$/.test(csv) ? csv : `\ufeff${csv}`);
}
