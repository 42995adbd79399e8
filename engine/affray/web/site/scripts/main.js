// Starting up: the backend, the work in progress, and the place that the address names.

import { backend, isLocal } from "./backend.js";
import { loadConsent } from "./consent.js";
import { notify } from "./dialogs.js";
import { button, byId, h, refill } from "./dom.js";
import * as draft from "./draft.js";
import { listeners, showEarlier } from "./earlier.js";
import { ask } from "./engine.js";
import { MAY_BE_CLEARED } from "./files.js";
import { watchFolder } from "./outside.js";
import { showAddressed } from "./places.js";
import { Refusal, Stopped } from "./refusals.js";
import { LINK, openLink, shareLink } from "./setups.js";

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal || event.reason instanceof Stopped) event.preventDefault();
  if (!(event.reason instanceof Stopped)) notify(event.reason.message, {}, { lasting: true });
});

/** @type {(words: string, share?: number) => void} */
function showLoading(words, share) {
  byId("loading-words").textContent = words;
  if (share === undefined) byId("loading-bar").removeAttribute("value");
  else byId("loading-bar").setAttribute("value", String(share));
}

async function followAddress() {
  const fragment = location.hash;
  try {
    if (fragment.startsWith(LINK)) {
      // Or a reload would open the link again, over whatever has been done since.
      history.replaceState(null, "", "#compare");
      history.replaceState(null, "", `#${await openLink(fragment)}`);
    }
  } finally {
    const opening = draft.get("encounter") ? {} : await ask("links.opening");
    for (const [key, value] of Object.entries(opening)) if (!draft.get(key)) draft.set(key, value);
    await showAddressed();
  }
}

/** Not before something is typed, since a browser may put the question to the person. */
async function askToKeep() {
  if (!(await backend.keepsForGood())) notify(`${MAY_BE_CLEARED} Download what you want to keep.`);
}

try {
  await Promise.all([backend.start(showLoading), loadConsent().then(() => draft.load(listeners))]);
  refill(byId("tools"), button("Earlier work", showEarlier, "quiet"), !isLocal && button("Share", shareLink));
  byId("loading").hidden = true;
  addEventListener("hashchange", followAddress);
  addEventListener("input", askToKeep, { once: true });
  followAddress();
  if (isLocal) watchFolder();
} catch (error) {
  refill(
    byId("loading"),
    h("p.problem", `The workbench could not start. ${error instanceof Error ? error.message : error}`),
  );
}
