// Asking and telling the person things.

import { button, byId, h } from "./dom.js";

const NOTICE_SECONDS = 8;

/**
 * Resolves to the label of the button pressed, or to null. Enter presses the first of `answers`.
 * @param {string} title
 * @param {import("./dom.js").Child} content
 * @param {string[]} answers
 * @returns {Promise<string | null>}
 */
export function dialog(title, content, answers = [], { wide = false, cancel = "Cancel" } = {}) {
  return new Promise((resolve) => {
    const submits = answers.map((label, index) => h(`button${index ? "" : ".primary"}`, { value: label }, label));
    const form = h(
      "form.stack",
      { method: "dialog" },
      h("h2", title),
      content,
      h(
        "div.row.end",
        button(cancel, () => box.close()),
        submits,
      ),
    );
    /** @type {HTMLDialogElement} */
    const box = h(`dialog${wide ? ".wide" : ""}`, { "aria-label": title }, form);
    box.onclose = () => {
      box.remove();
      resolve(box.returnValue || null);
    };
    document.body.append(box);
    box.showModal();
  });
}

/**
 * A passing message, with buttons for any `actions`, such as `{ Undo: () => … }`.
 * @param {string} message
 * @param {Record<string, () => unknown>} actions
 */
export function notify(message, actions = {}, { lasting = false } = {}) {
  const notices = byId("notices");
  [...notices.children].find((each) => each.firstChild?.textContent === message)?.remove();
  // An older Undo would take back the newer change too.
  if (actions.Undo) dismissUndo();
  const buttons = Object.entries({ ...actions, Close: () => {} }).map(([label, action]) =>
    button(label, () => {
      notice.remove();
      action();
    }),
  );
  const notice = h(`div.notice${actions.Undo ? ".undo" : ""}`, h("span.grow", message), buttons);
  notices.append(notice);
  if (!lasting) setTimeout(() => notice.remove(), NOTICE_SECONDS * 1000);
}

export const dismissUndo = () => byId("notices").querySelector(".undo")?.remove();
