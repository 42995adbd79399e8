// The buttons, links and keys that move the player.

import { byId } from "../../web/site/scripts/dom.js";
import { around, closeUpBox, detailedBox, scrubber } from "./elements.js";
import { lastStep, roundOf, roundStarts } from "./fight.js";
import { player } from "./player.js";

const buttons = {
  play: () => (player.timer ? player.pause() : player.play()),
  back: () => player.goTo(player.stopAfter(-1)),
  forward: () => player.goTo(player.stopAfter(1)),
  "previous-round": () => player.goTo(roundStarts[roundOf(player.index - 1)] ?? 0),
  "next-round": () => player.goTo(roundStarts[roundOf(player.index) + 1] ?? lastStep),
  return: () => player.retrace(),
};

/** @type {Record<string, () => void>} */
const keys = {
  " ": buttons.play,
  ArrowLeft: buttons.back,
  ArrowRight: buttons.forward,
  "Shift+ArrowLeft": buttons["previous-round"],
  "Shift+ArrowRight": buttons["next-round"],
  Home: () => player.goTo(0),
  End: () => player.goTo(lastStep),
  b: buttons.return,
  d: () => detailedBox.click(),
  z: () => closeUpBox.click(),
};

for (const [id, action] of Object.entries(buttons)) byId(id).addEventListener("click", action);
scrubber.addEventListener("input", () => player.goTo(player.stops[scrubber.valueAsNumber]));
closeUpBox.addEventListener("change", () => player.show(player.index));
detailedBox.addEventListener("change", () => player.arrange());

document.addEventListener("click", (event) => {
  const link = around(event, "[data-step]");
  if (link?.closest("#working")) player.follow(Number(link.dataset.step));
  else if (link) player.goTo(Number(link.dataset.step));
});

// A control that was reached with Tab keeps its own keys. One that was merely clicked does not.
let isTabbing = false;
document.addEventListener("pointerdown", () => {
  isTabbing = false;
});

/** @param {KeyboardEvent} event */
const isForTheControl = (event) =>
  around(event, "select") ||
  // On a line Space plays, as that is where we are.
  (event.key === " " && around(event, "button, summary, [type=checkbox]") && !around(event, "#lines"));

document.addEventListener("keydown", (event) => {
  const { key, shiftKey, altKey, ctrlKey, metaKey } = event;
  if (key === "Tab") isTabbing = true;
  const action = keys[key.length === 1 ? key.toLowerCase() : (shiftKey ? "Shift+" : "") + key];
  if (!action || altKey || ctrlKey || metaKey || (isTabbing && isForTheControl(event))) return;
  event.preventDefault();
  action();
});
