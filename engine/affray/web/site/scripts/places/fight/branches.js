// Leaving a fight's path: changing one roll or choice and what came of it, or taking over from a round.

import { dialog } from "../../dialogs.js";
import { button, field, h, refill, select } from "../../dom.js";
import { Stopped } from "../../refusals.js";
import { fromBase64, storeNew } from "./logs.js";
import { attempt, figureCell, figuresTable, LongJob, problemLine, seatingFields } from "./parts.js";

const ANY_HINT = "Type what the dice show before any bonus, the cards, or an option's name.";

/**
 * Ask until `action` is done or the person gives up. A refusal is shown in the dialog.
 * @param {string} title
 * @param {import("../../dom.js").Children} content
 * @param {string} verb
 * @param {() => Promise<void>} action
 */
async function insist(title, content, verb, action) {
  const problem = problemLine();
  do {
    if (!(await dialog(title, h("div.stack.fight-dialog", content, problem), [verb]))) throw new Stopped();
  } while (!(await attempt(problem, action)));
}

/**
 * `open` is given the branch's source, and `back` is this log's.
 * @param {import("./logs.js").OpenLog} log
 * @param {{ seq: number, value: string, text: string }} input
 * @param {FightSource} back
 * @param {OpenFight} open
 */
export async function changeOne(log, { seq, value, text }, back, open) {
  const question = await log.ask("alternatives", { at: seq });
  const input = question?.options.length
    ? select(
        question.options.map(({ key, label }) => [key, label]),
        value,
        () => {},
      )
    : h("input", { value, required: true, autocomplete: "off", onfocus: (event) => event.target.select() });
  const hint = question ? question.kind !== "choice" && question.hint : ANY_HINT;
  const content = [
    h("p", text),
    field(question?.prompt ?? "Instead", input),
    hint && h("p.aside", hint),
    h("p.aside", "Every other roll and choice is kept where it still fits. The original stays as it is."),
  ];
  await insist("What if it had gone otherwise?", content, "See what happens", () =>
    open({ change: { at: seq, value: input.value }, back, files: back.files, everything: true }),
  );
}

/**
 * @param {import("./logs.js").OpenLog} log
 * @param {{ round: number }} from
 * @param {FightSource} back
 * @param {OpenFight} open
 */
export async function takeOver(log, { round }, back, open) {
  const { sides, unit } = log.view;
  /** @type {Seating} */
  let seating = { control: sides.map(({ name }) => name), dice: "seed" };
  const content = [
    h("p", `You play on from the start of ${unit} ${round}, in a new log. The original stays as it is.`),
    seatingFields(
      sides,
      seating,
      (chosen) => {
        seating = chosen;
      },
      "take-over-dice",
    ),
  ];
  await insist(`Take over from ${unit} ${round}`, content, "Take over", async () => {
    const { content: made, stem } = await log.ask("take_over", { round, ...seating });
    await open({ name: await storeNew(stem, fromBase64(made)), back, files: back.files });
  });
}

/**
 * Both endings at once, and the chances when they have been worked out.
 * @param {{ original: import("./logs.js").OpenLog, outcome: BranchOutcome }} branch
 * @param {FightSource} source
 * @returns {FightPanel}
 */
export function branchPanel({ original, outcome }, source) {
  const [job, problem, figures] = [new LongJob(), problemLine(), h("div.stack", { "aria-live": "polite" })];
  /** @type {(title: string, fight: BranchEnding) => HTMLElement} */
  const side = (title, { input, ending, standing }) =>
    h("div.fight-ending", h("h3.eyebrow", title), h("p", input), h("p.fight-result", ending), h("p.aside", standing));

  async function workOut() {
    figures.replaceChildren();
    const isDone = await attempt(problem, async () => {
      const { rows, remarks, basis } = await job.run("Playing both on…", (settings) =>
        original.ask("chances", source.change, { ...settings, onWarning: () => {} }),
      );
      const lines = rows.map((row) => [
        h("th", { scope: "row" }, row.side),
        [row.was, row.now, row.change].map(figureCell),
      ]);
      refill(
        figures,
        figuresTable(["Side", "Was", "Now", "Points"], lines),
        remarks.map((remark) => h("p", remark)),
        h("p.aside", basis),
      );
    });
    if (!isDone) refill(figures, h("div.row", button("Work out the chances", workOut)));
  }

  workOut();
  return {
    element: h(
      "section.panel.card.stack",
      { "aria-label": "What if" },
      h("h2", "What if"),
      side("As it was", outcome.was),
      side("Now", outcome.now),
      outcome.remarks.map((remark) => h("p.caveat", remark)),
      h("div.fight-ending", h("h3.eyebrow", "Chances of winning, just after it"), job.element, problem, figures),
    ),
    stop: () => job.stop(),
  };
}
