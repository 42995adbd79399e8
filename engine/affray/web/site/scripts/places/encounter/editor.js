// Keeping each edit in the draft, taking it back, and asking the engine what it makes of the result.

import { notify } from "../../dialogs.js";
import * as draft from "../../draft.js";
import { latestOnly } from "../../engine.js";
import { Refusal } from "../../refusals.js";
import { replaceSetup } from "../../setups.js";
import { asText, encounterOf, modelOf } from "./model.js";

const MOST_UNDONE = 100;
const PAUSE_MILLISECONDS = 200;

/** Who fights, and how many: what an example's description is about. */
const castOf = ({ rows }) => JSON.stringify(rows.map(({ keys }) => [keys.name, keys.count ?? 1]));

export class Editor {
  /** `findings` are the engine's last, and `findings.about` the rows that its indexes count. */
  findings = null;
  /** Set while the person's own description is from before a side was replaced. */
  isAboutOld = false;
  #past = [];
  #typingIn = null;
  #kept;
  #ask = latestOnly();
  #nextCheck;

  /** `view` has redraw(), for when rows come or go, and refresh(), for anything less. */
  constructor(stock, view) {
    Object.assign(this, { stock, view });
    this.#load(draft.get("encounter"));
    draft.watch(["encounter"], (by) => {
      if (by === this) return;
      this.#remember(null);
      this.#load(draft.get("encounter"));
      this.#redraw();
    });
  }

  get canUndo() {
    return this.#past.length > 0;
  }

  /** A value has changed. A run of changes from one `control` is undone as one. */
  edited(control = null) {
    this.keep(control);
    this.view.refresh();
    clearTimeout(this.#nextCheck);
    this.#nextCheck = setTimeout(() => this.check(), PAUSE_MILLISECONDS);
  }

  /** Rows or sides have come or gone. With a `message`, the way back is offered. */
  rearranged(message) {
    const before = this.#kept;
    this.keep();
    this.#redraw();
    if (message) notify(message, { Undo: () => this.replace(before, null) });
  }

  /** Another encounter altogether. With a `message`, this one is kept under Earlier work. */
  replace(encounter, message) {
    const { model } = this;
    if (message) replaceSetup({ encounter }, message);
    else draft.set("encounter", encounter);
    // The draft says nothing if it is the same as before, but the fields may belong to rows that have gone.
    if (this.model === model) {
      this.#load(encounter);
      this.#redraw();
    }
    this.#forgetLostSide();
  }

  undo() {
    if (!this.canUndo) return;
    this.#typingIn = null;
    this.#load(this.#past.pop());
    draft.set("encounter", this.#kept, this);
    this.#redraw();
  }

  keep(control = null) {
    const { keys } = this.model;
    const isBorrowed = this.stock.examples.some((each) => each.about === keys.about);
    if (isBorrowed && castOf(this.model) !== castOf(modelOf(this.#kept))) delete keys.about;
    const encounter = encounterOf(this.model);
    if (JSON.stringify(encounter) !== JSON.stringify(this.#kept)) this.#remember(control);
    this.#kept = encounter;
    draft.set("encounter", encounter, this);
    this.#forgetLostSide();
  }

  /** Resolves to whether the encounter can be read. Throws Stopped if an edit has overtaken it. */
  async check() {
    clearTimeout(this.#nextCheck);
    const about = [...this.model.rows];
    const given = { encounter: encounterOf(this.model), rules: Object.keys(draft.get("files", {})) };
    let found;
    try {
      found = await this.#ask("encounters.check", given);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error;
      found = { remarks: [{ kind: "error", path: [], text: error.message }], rows: null };
    }
    this.findings = { ...found, about };
    // A row keeps what was last made of it, to show as out of date while something is being mended.
    found.rows?.forEach((made, index) => {
      about[index].made = made;
      about[index].side.series = found.series[index];
    });
    this.view.refresh();
    return Boolean(found.rows);
  }

  #load(encounter) {
    const opened = this.model?.rows.map((row) => row.isOpen && asText(row.keys.name)) ?? [];
    this.model = modelOf(encounter);
    this.model.rows.forEach((row, index) => (row.isOpen = opened[index] === asText(row.keys.name)));
    this.#kept = encounterOf(this.model);
    this.findings = null;
    this.isAboutOld = false;
  }

  #redraw() {
    this.view.redraw();
    this.check();
  }

  #remember(control) {
    if (!control || control !== this.#typingIn) this.#past = [...this.#past, this.#kept].slice(-MOST_UNDONE);
    this.#typingIn = control;
  }

  /** Compare would otherwise report on a side that has been renamed or removed. */
  #forgetLostSide() {
    const settings = draft.get("compare", {});
    const isLost = settings.side && !this.model.sides.some((side) => side.name === settings.side);
    if (isLost) draft.set("compare", { ...settings, side: null });
  }
}
