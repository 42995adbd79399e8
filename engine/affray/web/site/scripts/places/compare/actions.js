// What the workbench does for each kind of Action in a report. `given` is what the study was run with.

import { notify } from "../../dialogs.js";
import * as draft from "../../draft.js";
import { go } from "../../places.js";
import { addFile, change, editSpecs, filesFor, settings } from "./settings.js";

const showOdds = () => go("compare", { study: "compare" });

export const ACTIONS = {
  async watch(which, { encounter }) {
    await go("fight", { watch: { encounter, ...which, files: await filesFor([which.rules]) } });
  },

  try_reading({ baseline, rules }) {
    change({ specs: [...new Set([baseline, rules, ...settings().specs])] });
    return showOdds();
  },

  async tune({ rules }) {
    await editSpecs("including", { spec: rules });
    draft.set("tune", { ...draft.get("tune", {}), rules });
    await go("compare", { study: "tune" });
  },

  async keep_play({ rules, house_rule: text }) {
    const name = addFile("better-play.toml", text);
    await editSpecs("with_and_without", { spec: rules, rule: `./${name}` });
    notify(`It is kept as the house rule ${name}.`, { "Open it": () => go("rule", { name }) });
    await showOdds();
  },
};
