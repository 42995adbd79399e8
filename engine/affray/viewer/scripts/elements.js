// The viewer's own controls.

import { byId, h } from "../../web/site/scripts/dom.js";

/** @param {string} id */
const input = (id) => /** @type {HTMLInputElement} */ (byId(id));

export const detailedBox = input("detailed");
export const closeUpBox = input("close-up");
export const scrubber = input("scrubber");
export const speed = input("speed");

/**
 * A button that takes the player to a step.
 * @type {(step: number, className: string, ...children: import("../../web/site/scripts/dom.js").Children) => HTMLButtonElement}
 */
export const jump = (step, className, ...children) =>
  h("button", { className, type: "button", "data-step": step }, children);

/**
 * Gives an element words for those who cannot see it, and for the pointer.
 * @param {string} text
 * @param {HTMLElement} element
 */
export function described(text, element) {
  element.setAttribute("aria-label", text);
  element.title = text;
  return element;
}

/** @type {(event: Event, selector: string) => HTMLElement | null} */
export const around = ({ target }, selector) => (target instanceof Element ? target.closest(selector) : null);

/**
 * So that the tokens do not fly in from a corner, or across the field, on a leap that nobody saw.
 * @param {() => void} leap
 */
export function withoutMotion(leap) {
  document.body.classList.remove("ready");
  leap();
  requestAnimationFrame(() => requestAnimationFrame(() => document.body.classList.add("ready")));
}
