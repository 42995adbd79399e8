// The form for a new fight from the draft's encounter, and the logs that there are to open.

import { backend } from "../../backend.js";
import { askToRun } from "../../consent.js";
import { button, field, h, refill, select } from "../../dom.js";
import * as draft from "../../draft.js";
import { ask, latestOnly } from "../../engine.js";
import { home } from "../../files.js";
import { go } from "../../places.js";
import { encounter, filesFor, settings } from "../compare/settings.js";
import { fromBase64, storeNew } from "./logs.js";
import { attempt, form, problemLine, seatingFields } from "./parts.js";

const KEY = "newFight";
const kept = () => /** @type {NewFightForm} */ (draft.get(KEY, {}));

/**
 * `open(source, warnings)` shows a fight, and `choose()` asks for a log to show.
 * @param {{ open: OpenFight, choose: () => Promise<void> }} place
 */
export function startPage({ open, choose }) {
  const [setup, logs] = [h("section.panel.card.stack"), h("section.panel.card.stack")];
  const [problem, logProblem] = [problemLine(), problemLine()];
  const element = h("div.fight-start", setup, logs);
  const askForChoices = latestOnly();
  /** @type {NewFightChoices} */
  let offered;
  let isBusy = false;

  /** Sides are kept as those left out, so that another encounter's begin ticked. */
  function chosen() {
    const { rules = "", seed = "", dice = "seed", leftOut = [] } = kept();
    const control = offered.sides.map(({ name }) => name).filter((name) => !leftOut.includes(name));
    return { rules: offered.specs.includes(rules) ? rules : offered.specs[0], seed, dice, control };
  }
  /** @param {NewFightForm} some */
  const change = (some) => draft.set(KEY, { ...kept(), ...some });
  /** @param {Seating} seating */
  const seat = ({ control, dice }) =>
    change({ dice, leftOut: offered.sides.map(({ name }) => name).filter((name) => !control.includes(name)) });

  /** @param {(given: NewFight, files: Texts) => Promise<void>} how */
  async function begin(how) {
    if (isBusy) return;
    [isBusy, element.ariaBusy] = [true, "true"];
    await attempt(problem, async () => {
      const files = await filesFor([chosen().rules]);
      await askToRun(files);
      await how({ encounter: encounter(), ...chosen() }, files);
    }).finally(() => {
      [isBusy, element.ariaBusy] = [false, null];
    });
  }

  /** @type {(given: NewFight, files: Texts) => Promise<void>} */
  const watch = ({ encounter, rules, seed }, files) => open({ watch: { encounter, rules, seed }, files });

  /**
   * @param {NewFight} given
   * @param {Texts} files
   */
  async function play(given, files) {
    /** @type {string[]} */
    const warnings = [];
    const { content, stem } = await ask("fights.start", given, {
      files,
      onWarning: (warning) => warnings.push(warning),
    });
    await open({ name: await storeNew(stem, fromBase64(content)), files }, warnings);
  }

  async function drawSetup() {
    const { name, ruleset } = draft.get("rule", {});
    const given = {
      encounter: encounter(),
      specs: settings().specs,
      rule: { name, ruleset },
    };
    const isSound = await attempt(problem, async () => {
      offered = await askForChoices("fights.choices", given, { onWarning: () => {} });
    });
    if (!isSound) {
      const mend = h(
        "div.row",
        button("Mend the encounter", () => go("encounter"), "primary"),
      );
      return problem.textContent && refill(setup, h("h2", "A new fight"), problem, mend);
    }
    const now = chosen();
    const seed = h("input", {
      value: now.seed,
      placeholder: "Any",
      inputMode: "numeric",
      "data-key": "seed",
      oninput: (event) => change({ seed: event.target.value }),
    });
    refill(
      setup,
      h(
        "div.row",
        h("h2.grow", `A new fight: ${offered.title}`),
        button("Edit the encounter", () => go("encounter"), "quiet"),
      ),
      form(
        () => begin(play),
        h(
          "div.fight-pair",
          field(
            "Rules",
            select(offered.specs, now.rules, (rules) => change({ rules }), { "data-key": "rules" }),
          ),
          field("Seed, to get the same dice again", seed),
        ),
        h("div.fight-pair", seatingFields(offered.sides, now, seat, "new-fight-dice")),
        problem,
        h(
          "div.row",
          h("button.primary", { "data-key": "play" }, "Play"),
          button("Just watch", () => begin(watch)),
        ),
      ),
    );
  }

  async function drawLogs() {
    const names = (await backend.fileNames()).filter((name) => name.toLowerCase().endsWith(".jsonl"));
    /** @param {string} name */
    const row = (name) =>
      h(
        "li",
        button(name, () => attempt(logProblem, () => open({ name })), "quiet"),
      );
    refill(
      logs,
      h("h2", "Logged fights"),
      h(
        "p.aside",
        `A fight that you play is kept in ${home}, answer by answer. Open one to go on with it, or to watch it again.`,
      ),
      names.length > 0 && h("ul.listing", names.map(row)),
      logProblem,
      h(
        "div.row",
        button("Open a log…", () => attempt(logProblem, choose)),
      ),
    );
  }

  draft.watch(["encounter", "compare", "rule"], () => element.checkVisibility() && drawSetup());

  return {
    element,
    focus: () => setup.querySelector(/** @type {"button"} */ ("button.primary"))?.focus(),
    /** `why` says what kept a fight from opening. */
    show(why = "") {
      logProblem.textContent = why;
      return Promise.all([drawSetup(), drawLogs()]);
    },
  };
}
