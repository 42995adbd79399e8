// The tabs for the two studies of one rule spec: better play, and which rulings matter.

import { notify } from "../../dialogs.js";
import { button, field, h, refill, select } from "../../dom.js";
import { go } from "../../places.js";
import { runner } from "./runner.js";
import { addFile, change, editSpecs, encounter, settings } from "./settings.js";

/** `given(spec)` makes the study's arguments, and `further(form, outdate)` any more controls. */
function tab(study, title, about, given, further = () => null) {
  const controls = h("div.pair", h("p.aside", "Reading the rulebooks…"));
  const element = h("div.stack", h("section.panel.card.stack", h("h2", title), h("p.aside", about), controls), study.element);
  let spec;
  const outdate = () => spec && study.outdate(given(spec));

  function onForm(form) {
    if (!form.specs.includes(spec)) [spec] = form.specs;
    const choose = (chosen) => {
      spec = chosen;
      outdate();
    };
    refill(controls, field("Under", select(form.specs, spec, choose, { "data-key": "spec" })), further(form, outdate));
    outdate();
  }

  return { element, outdate, onForm };
}

/** Where the page gives a reading's rule spec for a command line, a button compares it here. */
function offerReadings(page, { figures: { baseline, rows } }, showOdds) {
  for (const code of page.querySelectorAll("h3 code")) {
    const row = rows.find(({ rules }) => rules === code.textContent);
    if (!row) continue;
    const pair = [baseline.rules, row.rules];
    const compare = () => {
      change({ specs: [...new Set([...pair, ...settings().specs])] });
      showOdds();
    };
    code.closest(".card").append(h("p", button("Compare this reading", compare)));
    code.closest("section").querySelector(".note").textContent = "If your table reads one of these otherwise, compare under it.";
  }
}

/** `showOdds` turns to the comparison. */
export function rulingsTab(showOdds) {
  const adapt = (page, report) => offerReadings(page, report, showOdds);
  return tab(runner("studies.sensitivity", { start: "Try the other readings", adapt }),
    "Which rulings matter?",
    "Where a rule text is silent, Affray chose a reading. This tries each of the others on the same dice. " +
      "With 1,000 fights it takes a minute or a few; fewer fights are quicker.",
    (spec) => {
      const { seed, fights, side } = settings();
      return { encounter: encounter(), spec, seed, fights, side };
    });
}

export function betterPlayTab(showOdds) {
  let side; // "" is each side.

  async function keepRule({ house_rule: text, figures }) {
    const name = addFile("better-play.toml", text);
    await editSpecs("with_and_without", { spec: figures.rules, rule: `./${name}` });
    showOdds();
    notify(`It is kept as the house rule ${name}.`, { "Open it": () => go("rule", { name }) });
  }

  function sideField({ sides }, outdate) {
    if (side !== "" && !sides.includes(side)) side = sides.includes(settings().side) ? settings().side : sides[0];
    const choose = (chosen) => {
      side = chosen;
      outdate();
    };
    return field("For", select([...sides, ["", "each side"]], side, choose, { "data-key": "side" }));
  }

  const more = (report) => report.house_rule && h("div.row",
    button("Keep this play as a house rule", () => keepRule(report), "primary"),
    h("span.aside", "It is then compared with and without."));
  return tab(runner("studies.tune", { start: "Look for better play", more }),
    "Could they play better?",
    "The odds are those of simple tactics. This tries other ways to play, and says what the best is worth. " +
      "It takes some 15,000 fights for each side: a minute or a few.",
    (spec) => ({ encounter: encounter(), spec, seed: settings().seed, side: side || null }),
    sideField);
}
