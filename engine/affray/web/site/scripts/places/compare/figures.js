// A study's report in place, with a button for each of its Actions, and its downloads.

import { dialog } from "../../dialogs.js";
import { button, h } from "../../dom.js";
import { download } from "../../files.js";
import { mend } from "../../mend.js";
import { ACTIONS } from "./actions.js";

const FORMATS = { html: "Report (HTML)", md: "For a post (Markdown)", svg: "Chart (SVG)", csv: "Figures (CSV)" };

/** `show(report, given)` draws what a study found when it was given that, and `save()` offers it. */
export function figures(name) {
  const element = h("div.figures", { hidden: true });
  let latest;

  function show(report, given) {
    const { content } = h("template", { innerHTML: report.html });
    // An Action that the workbench cannot carry out keeps its command.
    for (const action of content.querySelectorAll("li.action")) {
      const carryOut = ACTIONS[action.dataset.kind];
      const onclick = () => carryOut(JSON.parse(action.dataset.arguments), given);
      if (carryOut) action.replaceChildren(button(action.querySelector(".label").textContent, onclick));
    }
    mend(element, [...content.children]);
    latest = report;
    element.hidden = false;
  }

  return { element, show, save: () => offerDownloads(name, latest) };
}

async function offerDownloads(name, { downloads, command, partial }) {
  const content = [
    h("p", "The report is one page, which opens in any browser and needs no connection.", partial && " It is marked as partial."),
    h("details",
      h("summary.aside", "The same at a command line"),
      h("div.stack",
        h("p.aside", "Save the encounter, and any files that the rules name, and put its file in place of ENCOUNTER."),
        h("pre.code", command))),
  ];
  const endings = Object.keys(downloads);
  const chosen = await dialog("Download", content, endings.map((each) => FORMATS[each]));
  const ending = endings.find((each) => FORMATS[each] === chosen);
  if (!ending) return;
  // Without the mark, Excel reads anything but ASCII in the local code page.
  const mark = ending === "csv" && /[^\0-\x7f]/.test(downloads.csv) ? "\ufeff" : "";
  download(`${name}.${ending}`, mark + downloads[ending]);
}
