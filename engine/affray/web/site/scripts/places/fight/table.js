// The panel from which a fight is played: the question, the ways round it, and the tools.

import { button, h, refill } from "../../dom.js";
import { Changed, Stopped } from "../../refusals.js";
import { adviceBox } from "./advice.js";
import { gmBoxes } from "./gm.js";
import { ordersBox } from "./orders.js";
import { attempt, once, problemLine } from "./parts.js";
import { questionBox } from "./question.js";

const OVERTAKEN = "This fight was played on in another tab, so that entry was not made. This is where it stands now.";

/**
 * @param {import("./logs.js").OpenLog} log
 * @param {object} screen
 * @param {(marks: MapMarks | null) => void} screen.mark
 * @param {() => unknown} screen.onEntry Follows each accepted entry.
 * @param {(why: string) => Promise<void>} screen.catchUp Reads the log again.
 * @param {() => unknown} screen.reveal Shows its secrets.
 * @returns {Required<FightPanel>}
 */
export function tablePanel(log, { mark, onEntry, catchUp, reveal }) {
  const [top, commands, problem] = [h("div.stack.fight-turn"), h("div.row.fight-commands"), problemLine()];
  const [notes, said] = [h("div.fight-notes", { role: "status" }), h("p.unseen", { role: "status" })];
  const question = questionBox({ enter, mark, wantsARoll });
  const [advice, orders, gm] = [adviceBox(), ordersBox(enter), gmBoxes(enter)];
  const tools = h("div", orders.element, gm.element);
  const ending = h("h3", { tabIndex: -1 });
  const parts = [commands, top, question.unused, notes, advice.element, tools, said];
  const element = h("section.panel.card.stack.fight-table", { "aria-label": "Play" }, parts);
  /** @type {Promise<boolean> | null} */
  let onItsWay = null;

  async function wantsARoll() {
    await onItsWay;
    const kind = log.view.table?.question.kind;
    return kind === "dice" || kind === "cards";
  }

  /**
   * One that is made while another is on its way was meant for the old question, and is dropped.
   * @type {MakeEntry}
   */
  async function enter(entry, beside = problem) {
    if (onItsWay) return false;
    element.ariaBusy = "true";
    for (const each of element.querySelectorAll(".problem")) each.textContent = "";
    // At once, or keys that are pressed meanwhile would go to the button.
    if (entry.kind === "undo" || entry.kind === "auto") focus();
    onItsWay = attempt(beside, () => send(entry, beside !== problem)).finally(() => {
      onItsWay = element.ariaBusy = null;
    });
    return onItsWay;
  }

  /**
   * @param {FightEntry} entry
   * @param {boolean} isFromATool
   */
  async function send(entry, isFromATool) {
    const warnings = await log.enter(entry).catch(async (error) => {
      if (!(error instanceof Changed)) throw error;
      await catchUp(OVERTAKEN);
      throw new Stopped();
    });
    const { said: lines } = log.view;
    draw(isFromATool || entry.kind === "undo" ? lines.slice(0, 3) : [], warnings);
    said.textContent = notes.textContent ? "" : lines.join(" ");
    if (!isFromATool || !element.contains(document.activeElement)) focus();
    onEntry();
  }

  /**
   * @param {string[]} lines
   * @param {string[]} warnings
   */
  function draw(lines = [], warnings = []) {
    const { table, unit } = log.view;
    const undo = button("Undo", () => enter({ kind: "undo" }), "quiet", { title: "Take back the last entry" });
    advice.clear();
    refill(notes, [...lines.map((line) => h("p.aside", line)), ...warnings.map((each) => h("p.caveat", each))]);
    refill(commands, h("h2.eyebrow.grow", table ? `${unit} ${table.round}` : "The end"), undo);
    tools.hidden = !table;
    if (table) drawTurn(table, unit.toLowerCase());
    else drawEnding();
  }

  function drawEnding() {
    const hasSecrets = log.view.has_secrets;
    const next = hasSecrets
      ? "That shows the other side's secrets, and lets you change any roll."
      : "Pick any line to see why, or to take over from there.";
    ending.textContent = log.view.ending;
    const show = hasSecrets && h("div.row", button("Show everything", reveal, "primary"));
    refill(top, ending, show, h("p.aside", next), problem);
    mark(null);
  }

  /**
   * @param {FightTable} table
   * @param {string} unit
   */
  function drawTurn(table, unit) {
    const { kind, marks, who } = table.question;
    /** @param {boolean} dice */
    const autoPlay = (dice) => once(() => enter({ kind: "auto", dice }));
    const shortcuts = [
      kind === "choice" && button("Advise me", () => advice.ask(log), "", { title: "The chances of each option" }),
      button(`Auto-play ${unit}`, autoPlay(false), "", {
        title: `Leave this ${unit}'s other choices to orders and to Affray`,
      }),
      table.real_dice &&
        button("Auto-play, dice and all", autoPlay(true), "", {
          title: `Leave this ${unit}'s choices, dice and cards to Affray`,
        }),
    ];
    question.draw(table.question);
    refill(top, h("div.stack", question.element, problem), h("div.row.fight-shortcuts", shortcuts));
    orders.draw(table);
    gm.draw(table, log.view.sides);
    mark({ ...marks, asked: who });
  }

  /** Enter then takes the suggestion. At the end it must not fall on Undo. */
  function focus() {
    element.parentElement?.scrollTo(0, 0);
    if (log.view.table) question.focus();
    else ending.focus({ preventScroll: true });
  }

  return {
    element,
    draw,
    focus,
    stop: advice.clear,
    /** A token may be offered as itself, or stand on a cell that is. */
    click({ id, cell }) {
      const marks = log.view.table?.question.marks;
      if (id && marks?.combatants.includes(id)) question.click(id);
      else if (marks?.cells.some((each) => `${each}` === `${cell}`)) question.click(`${cell}`);
    },
  };
}
