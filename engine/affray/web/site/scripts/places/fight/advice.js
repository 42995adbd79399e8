// The chances of each option, for the question that is being asked and no other.

import { h, refill } from "../../dom.js";
import { attempt, figureCell, figuresTable, LongJob, problemLine } from "./parts.js";

export function adviceBox() {
  const [job, problem, figures] = [new LongJob(), problemLine(), h("div.stack", { "aria-live": "polite" })];

  /** @param {FightAdvice} advice */
  const draw = ({ title, rows, basis }) => {
    const lines = rows.map(({ label, chance, interval, verdict }) => [
      h("th", { scope: "row" }, label),
      figureCell([chance, interval]),
      h("td", verdict),
    ]);
    refill(figures, figuresTable(["Option", "Wins", "Against the suggestion"], lines, title), h("p.aside", basis));
  };

  return {
    element: h("div.fight-advice", job.element, problem, figures),
    /** @param {import("./logs.js").OpenLog} log */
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
