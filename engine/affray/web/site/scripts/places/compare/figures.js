// A study's report in place, with its Actions made to work, and its downloads.

import { dialog } from "../../dialogs.js";
import { button, h } from "../../dom.js";
import { download } from "../../files.js";
import { mend } from "../../mend.js";
import { ACTIONS } from "./actions.js";

const FORMATS = { html: "Report (HTML)", md: "For a post (Markdown)", svg: "Chart (SVG)", csv: "Figures (CSV)" };

/** `show(report, given)` draws what a study found when it was given that, and `save()` offers it. */
export function figures(name) {
  const element = h("div.findings.stack", { hidden: true });
  let latest;

  function show(report, given) {
    const { content } = h("template", { innerHTML: report.html });
    for (const action of content.querySelectorAll("[data-kind]")) {
      const carryOut = ACTIONS[action.dataset.kind];
      if (carryOut) action.onclick = () => carryOut(JSON.parse(action.dataset.arguments), given);
      else if (action.matches("button")) action.parentElement.remove();
      else delete action.dataset.kind; // It is a mark of a chart, which stays.
    }
    // A chart's buttons would be missed if they stayed folded away with its figures.
    for (const list of content.querySelectorAll("details.figures > .actions:has(li)")) list.parentElement.after(list);
    mend(element, [h("p.aside", report.basis), ...content.children]);
    latest = report;
    element.hidden = false;
  }

  return { element, show, save: () => offerDownloads(name, latest) };
}

async function offerDownloads(name, { downloads, command, partial }) {
  const content = [
    h(
      "p",
      "The report is one page, which opens in any browser and needs no connection.",
      partial && " It is marked as partial.",
    ),
    h(
      "details",
      h("summary.aside", "The same at a command line"),
      h(
        "div.stack",
        h("p.aside", "Save the encounter, and any files that the rules name, and put its file in place of ENCOUNTER."),
        h("pre.code", command),
      ),
    ),
  ];
  const endings = Object.keys(downloads);
  const chosen = await dialog(
    "Download",
    content,
    endings.map((each) => FORMATS[each]),
  );
  const ending = endings.find((each) => FORMATS[each] === chosen);
  if (!ending) return;
  // Without the mark, Excel reads anything but ASCII in the local code page.
  const mark = ending === "csv" && /[^\0-\x7f]/.test(downloads.csv) ? "\ufeff" : "";
  download(`${name}.${ending}`, mark + downloads[ending]);
}
