// The address holds the place, as `#step=12&rolls`, so that a reload or a link comes back to it.

import { detailedBox } from "./elements.js";
import { lastStep } from "./fight.js";
import { player } from "./player.js";
import { clamp } from "./tracks.js";

const QUIET_SPELL = 350; // milliseconds: a browser refuses to rewrite an address more often

function openAtTheAddress() {
  const asked = new URLSearchParams(location.hash.slice(1));
  const step = clamp(Math.trunc(Number(asked.get("step"))) || 0, 0, lastStep);
  detailedBox.checked = asked.has("rolls");
  player.arrange();
  player.goTo(step);
}

export function keepTheAddress() {
  let isResting = false;
  let written = "";
  const write = () => {
    const hash = `#step=${player.index}${detailedBox.checked ? "&rolls" : ""}`;
    if (isResting || hash === written) return;
    [isResting, written] = [true, hash];
    try {
      history.replaceState(null, "", hash);
    } catch {
      // Some previews have no address that may be changed. The page works without.
    }
    setTimeout(() => {
      isResting = false;
      write();
    }, QUIET_SPELL);
  };
  openAtTheAddress();
  document.addEventListener("moved", write);
  detailedBox.addEventListener("change", write);
  addEventListener("hashchange", () => {
    written = "";
    openAtTheAddress();
  });
}
