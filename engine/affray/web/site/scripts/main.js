// Starting up: the backend, the work in progress, and the place that the address names.

import { backend, isLocal } from "./backend.js";
import { notify } from "./dialogs.js";
import { button, byId, h, refill } from "./dom.js";
import * as draft from "./draft.js";
import { ask } from "./engine.js";
import { showAddressed } from "./places.js";
import { Refusal, Stopped } from "./refusals.js";
import { LINK, openLink, shareLink, showEarlier } from "./setups.js";

addEventListener("unhandledrejection", (event) => {
  if (event.reason instanceof Refusal || event.reason instanceof Stopped) event.preventDefault();
  if (!(event.reason instanceof Stopped)) notify(event.reason.message, {}, { lasting: true });
});

function showLoading(words, share) {
  byId("loading-words").textContent = words;
  if (share === undefined) byId("loading-bar").removeAttribute("value");
  else byId("loading-bar").value = share;
}

async function followAddress() {
  const fragment = location.hash;
  try {
    if (fragment.startsWith(LINK)) {
      // Or a reload would open the link again, over whatever has been done since.
      history.replaceState(null, "", "#compare");
      await openLink(fragment);
    }
  } finally {
    if (!draft.get("encounter")) {
      for (const [key, value] of Object.entries(await ask("links.opening"))) draft.set(key, value);
    }
    await showAddressed();
  }
}

try {
  await Promise.all([backend.start(showLoading), draft.load()]);
  refill(byId("tools"), button("Earlier work", showEarlier, "quiet"), !isLocal && button("Share", shareLink));
  byId("loading").hidden = true;
  addEventListener("hashchange", followAddress);
  followAddress();
} catch (error) {
  refill(byId("loading"), h("p.problem", `The workbench could not start. ${error.message}`));
}
