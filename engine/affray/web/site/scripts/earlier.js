// Earlier work, and what the person is told about the keeping of theirs. None of it needs the server.

import { forget, keepTrust } from "./consent.js";
import { dialog, notify } from "./dialogs.js";
import { button, byId, h, refill } from "./dom.js";
import * as draft from "./draft.js";
import { download } from "./files.js";
import { addSetup, present, titleOf } from "./setups.js";

/**
 * @typedef {import("./keeping/work.js").Earlier} Earlier
 * @typedef {import("./keeping/work.js").Parts} Parts
 */

const WHY = { clash: "changed in two windows at once", damage: "could not be read" };

/** @type {(setup: Parts) => string} */
function describe({ encounter, files = {}, rule: _, ...settings }) {
  const named = [...(encounter ? [titleOf(encounter)] : []), ...Object.keys(files)];
  return named.join(", ") || `The settings of ${Object.keys(settings).join(", ")}`;
}

/** @param {Parts} setup */
function offerDownloads({ files = {}, rule: _, ...others }) {
  const asJson = Object.entries(others).map(([key, value]) => [`${key}.json`, JSON.stringify(value, null, 2)]);
  const rows = [...Object.entries(files), ...asJson].map(([name = "", text = ""]) =>
    h(
      "li",
      h("bdi.grow", name),
      button("Download", () => download(name, text)),
    ),
  );
  return dialog("Download your work", h("ul.listing", rows), [], { cancel: "Close" });
}

export async function showEarlier() {
  const list = h("ul.listing.earlier");

  /** @param {Earlier} entry */
  function restore({ setup }) {
    list.closest("dialog")?.close();
    const [name] = Object.keys(setup.files ?? {});
    addSetup({ ...(name && { rule: { ...draft.get("rule", {}), name } }), ...setup }, `${describe(setup)} is back.`);
  }

  /** @param {Earlier & { id: string }} entry */
  async function discard({ id, setup }) {
    if (!(await dialog("Discard it for good?", h("p", describe(setup)), ["Discard it"]))) return;
    draft.work.discard(id);
    const setups = [present(), ...draft.work.earlier().map((entry) => entry.setup)];
    const remaining = setups.flatMap(({ files }) => Object.values(files ?? {}));
    forget(Object.values(setup.files ?? {}).filter((text) => !remaining.includes(text)));
    draw();
  }

  /** @param {Earlier & { id: string }} entry */
  function row(entry) {
    const when = entry.at > 0 && new Date(entry.at).toLocaleString([], { dateStyle: "medium", timeStyle: "short" });
    const about = [when, entry.why && WHY[entry.why]].filter(Boolean).join(", ");
    return h(
      "li",
      h("div.grow", h("bdi", describe(entry.setup)), h("p.aside", about)),
      h(
        "div.row",
        entry.why !== "damage" && button("Restore", () => restore(entry)),
        button("Download", () => offerDownloads(entry.setup), "quiet"),
        button("Discard", () => discard(entry), "quiet"),
      ),
    );
  }

  const draw = () => refill(list, draft.work.earlier().map(row));
  draw();
  const about =
    "Whatever is removed, or replaced by a link, a file, an example or another window, stays here until you discard it.";
  await dialog("Earlier work", [h("p.aside", about), list], [], { cancel: "Close" });
}

/** What the draft has to tell. */
export const listeners = {
  /** @type {(entry: Earlier, isNew: boolean) => void} One that is not new was there when the page was opened. */
  onPutBy({ setup, why }, isNew) {
    keepTrust(setup.files ?? {});
    if (!why || !isNew) return;
    const words = {
      clash: `${describe(setup)} was changed in two windows at once. The later version is in use, and the other is under Earlier work.`,
      damage:
        "Part of your work in progress is damaged, and could not be opened. You can download its text from Earlier work.",
    };
    notify(words[why], { "Show it": showEarlier }, { lasting: true });
  },

  /** @type {(why: string) => void} */
  onUnread: (why) => notify(`The work that an earlier release kept could not be opened. ${why}`, {}, { lasting: true }),

  /**
   * It cannot be closed, and goes when the trouble does.
   * @param {string | null} words
   */
  onWarning(words) {
    if (words === (warning.isConnected ? said.textContent : null)) return;
    said.textContent = words;
    if (words) byId("notices").before(warning);
    else warning.remove();
  },
};

const said = h("p.grow");
const warning = h(
  "div.caveat.row.unkept",
  { role: "alert" },
  said,
  button("Download my work", () => offerDownloads(present())),
);
