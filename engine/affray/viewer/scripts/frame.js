// What the page says to, and takes from, a page that shows it in a frame. docs/viewer.md lists both.

import { byId, h, present, sure } from "../../web/site/scripts/dom.js";
import { around, closeUpBox, detailedBox, withoutMotion } from "./elements.js";
import { fight, film, lastStep, roundOf, steps } from "./fight.js";
import { player } from "./player.js";
import { clamp, stateAt } from "./tracks.js";

// A sandboxed page cannot know its parent's origin. It tells nothing that the parent did not give it.
/**
 * @param {string} type
 * @param {object} [fields]
 */
const tell = (type, fields) => parent.postMessage({ type, ...fields }, "*");

/** @type {(cell: unknown) => cell is Replay.Pair} */
const isCell = (cell) => Array.isArray(cell) && cell.length === 2 && cell.every(Number.isInteger);
/** @type {(value: unknown) => unknown[]} */
const listOf = (value) => (Array.isArray(value) ? value : []);

/** @type {Record<string, (fields: Record<string, unknown>) => void>} */
const requests = {
  go({ step }) {
    if (step !== "end" && !Number.isInteger(step)) return;
    withoutMotion(() => player.goTo(step === "end" ? lastStep : clamp(Number(step), 0, lastStep)));
    tell("shown");
  },

  arrange({ playing = false, detailed, closeUp, scroll }) {
    document.body.classList.toggle("playing", playing === true);
    if (typeof detailed === "boolean") detailedBox.checked = detailed;
    if (typeof closeUp === "boolean") closeUpBox.checked = closeUp;
    player.arrange();
    if (Number.isFinite(scroll)) scrollTo(0, Number(scroll));
  },

  highlight({ cells, combatants, asked }) {
    const ids = new Set(listOf(combatants));
    for (const each of document.querySelectorAll("[data-combatant]")) {
      const { id } = fight.combatants[Number(each.getAttribute("data-combatant"))];
      each.toggleAttribute("data-offered", ids.has(id));
      each.toggleAttribute("data-asked", id === asked);
    }
    player.field.offer(listOf(cells).filter(isCell));
    player.show(player.index);
  },

  allow({ change = true, takeOver = true }) {
    document.body.classList.toggle("no-change", !change);
    document.body.classList.toggle("no-take-over", !takeOver);
  },
};

/** @param {MouseEvent} event */
function tellOfClick(event) {
  const picked = around(event, "[data-combatant]");
  if (picked) {
    const index = Number(picked.dataset.combatant);
    tell("combatant", { id: fight.combatants[index].id, cell: stateAt(film.combatants[index], player.index).at });
  } else if (around(event, "#field")) {
    const cell = player.field.cellAt(event);
    if (cell) tell("cell", { cell });
  }
}

const leadsToAChange = () =>
  [...byId("working").querySelectorAll("[data-step]")]
    .map((link) => Number(link.getAttribute("data-step")))
    .some((step) => step < player.index && steps[step].whatif);

/** The parent can change the fight itself, so it gets buttons in place of a command to copy. */
function offerChanges() {
  const [{ whatif, text }, round] = [steps[player.index], roundOf(player.index)];
  /** @type {(classes: string, label: string, type: string, fields: object) => HTMLElement} */
  const button = (classes, label, type, fields) =>
    h(`button.action-button ${classes}`, { onclick: () => tell(type, fields) }, label);
  const panel = byId("working");
  panel.querySelector(".part:has(.whatif)")?.remove();
  const offers = present([
    whatif && button("change-this", "Change this", "change", { seq: whatif.seq, value: whatif.value, text }),
    round > 0 && button("take-over", `Take over from ${fight.unit} ${round}`, "takeOver", { round }),
    !whatif && leadsToAChange() && h("p.aside.change-this", "To change a roll or a choice, click it below."),
  ]);
  if (offers.length)
    sure(panel.querySelector(".verdict") ?? panel.querySelector(".subject")).after(h("div.offers", offers));
}

export function talkToTheParent() {
  document.addEventListener("click", tellOfClick);
  document.addEventListener("moved", () => {
    offerChanges();
    tell("place", { step: player.index, round: roundOf(player.index) });
  });
  detailedBox.addEventListener("change", () => tell("arranged", { detailed: detailedBox.checked }));
  closeUpBox.addEventListener("change", () => tell("arranged", { closeUp: closeUpBox.checked }));
  addEventListener("scroll", () => tell("arranged", { scroll: scrollY }));
  addEventListener("message", ({ source, data }) => {
    if (source === parent && Object.hasOwn(requests, data?.type)) requests[data.type](data);
  });
  tell("ready", { lastStep });
}
