// The viewer, in a sandboxed frame. A new page loads behind the one in view, and takes its place once it is drawn.

import { h } from "../../dom.js";

// A frame paints in a process of its own, a little after it says that it is done.
const MILLISECONDS_TO_PAINT = 60;

/** @typedef {ViewerSettings & { frame: HTMLIFrameElement }} Coming */

export class Viewer {
  element = h("div.fight-viewer");
  /** @type {ViewerStep} */
  step = 0;
  /** @type {HTMLIFrameElement | null} */
  #shown = null;
  /** @type {Coming | null} */
  #coming = null;
  /** @type {MapMarks | null} */
  #marks = null;
  #arrangement = {};

  /** @param {ViewerListeners} listeners */
  constructor(listeners) {
    addEventListener("message", ({ source, data }) => {
      if (!source || typeof data?.type !== "string") return;
      if (source === this.#coming?.frame.contentWindow) this.#prepare(this.#coming, data.type);
      if (source !== this.#shown?.contentWindow) return;
      const { type, ...fields } = data;
      if (type === "place") this.step = fields.step;
      if (type === "arranged") Object.assign(this.#arrangement, fields);
      if (Object.hasOwn(listeners, type)) listeners[/** @type {keyof ViewerListeners} */ (type)](fields);
    });
  }

  /**
   * @param {string} html
   * @param {ViewerSettings} settings
   */
  show(html, { step, allow, playing }) {
    this.#coming?.frame.remove();
    const frame = h("iframe", { title: "The fight", sandbox: "allow-scripts", srcdoc: html, inert: true });
    this.#coming = { frame, step, allow, playing };
    this.element.prepend(frame);
  }

  clear() {
    this.element.replaceChildren();
    this.#shown = this.#coming = null;
    this.#marks = null;
    this.#arrangement = {};
  }

  /** @param {MapMarks | null} marks */
  mark(marks) {
    this.#marks = marks;
    for (const frame of [this.#shown, this.#coming?.frame]) tell(frame, "highlight", marks);
  }

  /**
   * @param {Coming} coming
   * @param {string} heard
   */
  #prepare(coming, heard) {
    if (heard === "ready") {
      // The viewer may choose a close-up before its frame has a size, and that would hide foes who are to be clicked.
      tell(coming.frame, "arrange", {
        playing: coming.playing,
        ...(coming.playing && { closeUp: false }),
        ...this.#arrangement,
      });
      tell(coming.frame, "allow", coming.allow);
      tell(coming.frame, "highlight", this.#marks);
      tell(coming.frame, "go", { step: coming.step ?? this.step });
    }
    if (heard === "shown") setTimeout(() => this.#coming === coming && this.#swap(coming), MILLISECONDS_TO_PAINT);
  }

  /** @param {Coming} coming */
  #swap({ frame, step }) {
    const hadFocus = this.#shown && document.activeElement === this.#shown;
    this.#shown?.remove();
    [this.#shown, this.#coming] = [frame, null];
    this.step = step ?? this.step;
    frame.inert = false;
    if (hadFocus) frame.focus({ preventScroll: true });
  }
}

/** @type {(frame: HTMLIFrameElement | null | undefined, type: string, fields: object | null) => void} */
const tell = (frame, type, fields) => frame?.contentWindow?.postMessage({ type, ...fields }, "*");
