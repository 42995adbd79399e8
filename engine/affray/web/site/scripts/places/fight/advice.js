// The chances of each option, for the question that is being asked and no other.

import { h, refill } from "../../dom.js";
import { attempt, LongJob, problemLine } from "./parts.js";

export function adviceBox() {
  const [job, problem, figures] = [new LongJob(), problemLine(), h("div.stack", { "aria-live": "polite" })];

  const draw = ({ title, rows, basis }) =>
    refill(
      figures,
      h(
        "table.fight-figures",
        h("caption.eyebrow", title),
        h(
          "thead",
          h(
            "tr",
            ["Option", "Wins", "Against the suggestion"].map((each) => h("th", { scope: "col" }, each)),
          ),
        ),
        h(
          "tbody",
          rows.map(({ label, chance, interval, verdict }) =>
            h("tr", h("th", { scope: "row" }, label), h("td", h("b", chance), h("small", interval)), h("td", verdict)),
          ),
        ),
      ),
      h("p.aside", basis),
    );

  return {
    element: h("div.fight-advice", job.element, problem, figures),
    ask: (log) =>
      attempt(problem, async () =>
        draw(await job.run("Trying each option…", (settings) => log.ask("advise", {}, settings))),
      ),
    clear() {
      job.stop();
      problem.textContent = "";
      figures.replaceChildren();
    },
  };
}
