// The panel from which a fight is played: the question, the ways round it, and the tools.

import { button, h, refill } from "../../dom.js";
import { Changed, Stopped } from "../../refusals.js";
import { adviceBox } from "./advice.js";
import { gmBoxes } from "./gm.js";
import { ordersBox } from "./orders.js";
import { attempt, problemLine } from "./parts.js";
import { questionBox } from "./question.js";

const OVERTAKEN = "This fight was played on in another tab, so that entry was not made. This is where it stands now.";

/** `onEntry()` follows each accepted entry. `catchUp()` reads the log again, and `reveal()` shows its secrets. */
export function tablePanel(log, { mark, onEntry, catchUp, reveal }) {
  const [top, commands, problem] = [h("div.stack.fight-turn"), h("div.row.fight-commands"), problemLine()];
  const [notes, said] = [h("div.fight-notes", { role: "status" }), h("p.unseen", { role: "status" })];
  const [question, advice, orders, gm] = [
    questionBox({ enter, mark }),
    adviceBox(),
    ordersBox({ enter }),
    gmBoxes({ enter }),
  ];
  const tools = h("div", orders.element, gm.element);
  const element = h(
    "section.panel.card.stack.fight-table",
    { "aria-label": "Play" },
    commands,
    top,
    notes,
    advice.element,
    tools,
    said,
  );
  let isBusy = false;

  /** One that is made while another is on its way was meant for the old question, and is dropped. */
  async function enter(entry, beside = problem) {
    if (isBusy) return false;
    isBusy = element.ariaBusy = true;
    for (const each of element.querySelectorAll(".problem")) each.textContent = "";
    const staysInItsForm = beside !== problem;
    return attempt(beside, async () => {
      const warnings = await log.enter(entry).catch(async (error) => {
        if (!(error instanceof Changed)) throw error;
        await catchUp(OVERTAKEN);
        throw new Stopped();
      });
      const { said: lines } = log.view;
      draw(staysInItsForm || entry.kind === "undo" ? lines.slice(0, 3) : [], warnings);
      said.textContent = notes.textContent ? "" : lines.join(" ");
      if (!element.contains(document.activeElement) || ["answer", "click"].includes(entry.kind)) focus();
      onEntry();
    }).finally(() => (isBusy = element.ariaBusy = false));
  }

  function draw(lines = [], warnings = []) {
    const { table, ending, unit, has_secrets: hasSecrets } = log.view;
    const undo = button("Undo", () => enter({ kind: "undo" }), "quiet", { title: "Take back the last entry" });
    advice.clear();
    refill(
      notes,
      lines.map((line) => h("p.aside", line)),
      warnings.map((warning) => h("p.caveat", warning)),
    );
    tools.hidden = !table;
    if (!table) {
      refill(commands, h("h2.eyebrow.grow", "The end"), undo);
      refill(
        top,
        h("h3", { tabIndex: -1 }, ending),
        hasSecrets && h("div.row", button("Show everything", reveal, "primary")),
        h(
          "p.aside",
          hasSecrets
            ? "That shows the other side's secrets, and lets you change any roll."
            : "Pick any line to see why, or to take over from there.",
        ),
        problem,
      );
      return mark({});
    }
    const { kind, marks, who } = table.question;
    const auto = (label, dice, title) => button(label, () => enter({ kind: "auto", dice }), "", { title });
    refill(commands, h("h2.eyebrow.grow", `${unit} ${table.round}`), undo);
    question.draw(table.question);
    refill(
      top,
      h("div.stack", question.element, problem),
      h(
        "div.row.fight-shortcuts",
        kind === "choice" && button("Advise me", () => advice.ask(log), "", { title: "The chances of each option" }),
        auto(`Auto-play ${unit.toLowerCase()}`, false, `Leave this ${unit}'s other choices to orders and to Affray`),
        table.real_dice &&
          auto("Auto-play, dice and all", true, `Leave this ${unit}'s choices, dice and cards to Affray`),
      ),
    );
    orders.draw(table);
    gm.draw(log.view);
    mark({ ...marks, asked: who });
  }

  /** Enter then takes the suggestion. At the end it must not fall on Undo. */
  function focus() {
    element.parentElement?.scrollTo(0, 0);
    if (log.view.table) question.focus();
    else top.querySelector("h3").focus({ preventScroll: true });
  }

  return {
    element,
    draw,
    focus,
    stop: advice.clear,
    /** A token may be offered as itself, or stand on a cell that is. */
    click({ id, cell }) {
      const marks = log.view.table?.question.marks;
      if (marks?.combatants.includes(id)) enter({ kind: "click", spot: id });
      else if (marks?.cells.some((each) => `${each}` === `${cell}`)) enter({ kind: "click", spot: `${cell}` });
    },
  };
}
