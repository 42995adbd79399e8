// The command that asks what if a roll or a choice had gone otherwise.

import { h } from "../../web/site/scripts/dom.js";

/** @param {Replay.WhatIf} whatif */
export function whatIfFor({ command }) {
  const [code, button] = [h("code", command), h("button.action-button", "Copy")];
  button.addEventListener("click", async () => {
    try {
      await navigator.clipboard.writeText(command);
      button.textContent = "Copied";
    } catch {
      // Without a clipboard, the reader can still copy what is selected.
      getSelection()?.selectAllChildren(code);
      button.textContent = "Selected";
    }
  });
  return h(
    "div.whatif",
    h("div.command", code, button),
    h("p.aside", "Change the value after ", h("code", "--set"), " to see how the fight would have gone."),
  );
}
