// Choosing who joins a side: from the bestiary, from pasted stat blocks, or from a file.

import { dialog, notify } from "../../dialogs.js";
import { button, debounced, field, h, refill } from "../../dom.js";
import { ask, latestOnly } from "../../engine.js";
import { fromComputer } from "../../files.js";
import { Refusal, Stopped } from "../../refusals.js";
import { ENDINGS, requireReadable } from "./kinds.js";
import { showRemarks } from "./remarks.js";

/** @typedef {(creatures: Creature[], unused?: string[]) => void} PickHandler */

const PASTED = "pasted.txt";
const MOST_PREVIEWED = 50;
const SAMPLE = "Hilde, Fighter 5: hp 34; AC 3; long sword\nOsric, Fighter 3: hp 19; chain mail, mace\n2 guards";
const LABELS = {
  class: "",
  hd: "HD ",
  hp: "hp ",
  ac: "AC ",
  thac0: "THAC0 ",
  attacks: "",
  gear: "",
  items: "",
  spells: "spells: ",
  traits: "",
};

// What was pasted and not used is still there when the dialog is next opened.
let unusedText = "";

/**
 * Resolves to those picked, or throws Stopped.
 * @param {EncounterStock} stock
 * @param {string} title
 * @param {{ startAtPaste: boolean }} options
 */
export async function pickCreatures(stock, title, { startAtPaste }) {
  /** @type {Creature[] | undefined} */
  let picked;
  /** @type {PickHandler} */
  const pick = (listed, unused = []) => {
    picked = listed;
    for (const words of unused) notify(withoutName(words), {}, { lasting: true });
    content.closest("dialog")?.close();
  };
  const content = h("div.encounter-picker", bestiary(stock.creatures, pick, !startAtPaste), paste(pick, startAtPaste));
  await dialog(title, content, [], { wide: true });
  if (!picked) throw new Stopped();
  return picked;
}

/** @param {Record<string, string>} figures */
const inWords = (figures) =>
  Object.entries(LABELS)
    .filter(([key]) => figures[key] && !figures[key].endsWith("rolled"))
    .map(([key, label]) => label + figures[key])
    .join(" · ");

/** @type {(creatures: Creature[], pick: PickHandler, autofocus: boolean) => HTMLElement} */
function bestiary(creatures, pick, autofocus) {
  const list = h("ul.creatures");
  const count = h("input", { type: "number", min: 1, value: 1, required: true, onkeydown: pickFirstOnEnter });
  const search = h("input", {
    type: "search",
    placeholder: "troll, poison, spear…",
    autofocus,
    oninput: fill,
    onkeydown: pickFirstOnEnter,
  });
  /** @param {Creature} creature */
  const choose = (creature) => {
    const keys = count.valueAsNumber > 1 ? { ...creature.keys, count: count.valueAsNumber } : creature.keys;
    if (count.reportValidity()) pick([{ ...creature, keys }]);
  };

  function fill() {
    const wanted = search.value.trim().toLowerCase();
    /** @param {Creature} creature */
    const nameOf = ({ keys }) => keys.name.toLowerCase();
    const byName = creatures
      .filter((each) => nameOf(each).includes(wanted) || wanted.startsWith(nameOf(each)))
      .sort(
        (a, b) =>
          Number(nameOf(b).startsWith(wanted)) - Number(nameOf(a).startsWith(wanted)) ||
          nameOf(a).localeCompare(nameOf(b)),
      );
    const found = new Set([
      ...byName,
      ...creatures.filter(({ figures }) => inWords(figures).toLowerCase().includes(wanted)),
    ]);
    /** @param {Creature} creature */
    const item = (creature) =>
      h(
        "li",
        h(
          "button",
          { type: "button", onclick: () => choose(creature) },
          h("b", creature.keys.name),
          " ",
          h("span.aside", inWords(creature.figures)),
        ),
      );
    refill(
      list,
      found.size ? [...found].map(item) : h("li.aside", "None of ours is like that. You can paste its stat block."),
    );
  }

  /** @param {KeyboardEvent} event */
  function pickFirstOnEnter(event) {
    if (event.key !== "Enter") return;
    event.preventDefault();
    if (search.value.trim()) list.querySelector("button")?.click();
  }

  fill();
  return h(
    "section",
    h("h3.eyebrow", "Pick from the bestiary"),
    h("div.search", field("Search", search), field("How many", count)),
    list,
  );
}

/** @type {(pick: PickHandler, autofocus: boolean) => HTMLElement} */
function paste(pick, autofocus) {
  const askLatest = latestOnly();
  const box = h("textarea", {
    rows: 5,
    value: unusedText,
    placeholder: SAMPLE,
    spellcheck: false,
    autofocus,
    oninput: typed,
  });
  /** @type {HTMLInputElement} */
  const chooser = h("input", {
    type: "file",
    accept: ENDINGS.join(","),
    hidden: true,
    onchange: () => useFile(chooser.files?.[0]),
  });
  const preview = h("div.preview", { ariaLive: "polite", tabIndex: -1 });
  const use = button("Use these", useThem, "primary", { disabled: !unusedText });
  const previewSoon = debounced(200, () => read());
  /** @type {File | null} */
  let file = null;

  function typed() {
    [file, unusedText] = [null, box.value];
    use.disabled = !box.value.trim();
    previewSoon();
  }

  /** @param {File | undefined} chosen */
  async function useFile(chosen) {
    if (!chosen) return;
    [file, box.value, use.disabled] = [chosen, "", false];
    chooser.value = "";
    await read();
  }

  /** Resolves to what was found, if it can be read. */
  async function read(asking = askLatest) {
    if (!file && !box.value.trim()) return void refill(preview);
    try {
      const name = file ? requireReadable(file.name) : PASTED;
      const sent = file ? { uploads: { [name]: (await fromComputer(file)).bytes } } : { files: { [name]: box.value } };
      const { creatures, unused } = await asking("encounters.combatants", { name }, sent);
      const hidden = creatures.length - MOST_PREVIEWED;
      refill(
        preview,
        unused.map((words) => h("p.remark.caveat", withoutName(words))),
        h("ul", creatures.slice(0, MOST_PREVIEWED).map(asRead), hidden > 0 && h("li.aside", `And ${hidden} more.`)),
      );
      return { creatures, unused };
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      refill(preview, h("p.problem", withoutName(error.message)));
    }
  }

  async function useThem() {
    const found = await read(ask);
    if (!found || !use.isConnected) return;
    pick(found.creatures, found.unused);
    unusedText = "";
  }

  /** @param {DragEvent} event */
  const ondrop = (event) => {
    if (!event.dataTransfer?.files.length) return;
    event.preventDefault();
    useFile(event.dataTransfer.files[0]);
  };
  if (unusedText) read();
  return h(
    "section",
    { ondrop },
    h("h3.eyebrow", "Or paste your own"),
    field("Stat blocks, one-line characters or spreadsheet rows", box),
    preview,
    h(
      "div.row.use",
      button("From a file…", () => chooser.click(), "quiet"),
      chooser,
      h("span.grow"),
      use,
    ),
  );
}

/** @param {string} message */
const withoutName = (message) => message.replaceAll(`${PASTED}, `, "").replaceAll(`${PASTED}: `, "");

/** @param {Creature} creature */
function asRead({ keys, side, figures, ignored, guessed }) {
  const remarks = h("div.remarks");
  const doubts = [
    ...(ignored.length ? [`left out: ${ignored.join("; ")}`] : []),
    ...guessed.map((guess) => `guessed: ${guess}`),
  ];
  const traits = (keys.traits ?? []).filter((each) => !ignored.includes(each)).join(", ");
  showRemarks(
    remarks,
    doubts.map((text) => ({ kind: "warning", text })),
  );
  return h(
    "li",
    h("b", keys.name, keys.count && ` × ${keys.count}`),
    side && [" joins ", h("bdi", side)],
    " ",
    h("span.aside", inWords({ ...figures, traits })),
    remarks,
  );
}
