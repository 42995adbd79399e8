// Why a step came out as it did, as that was recorded, and what it led to.

import { byId, h, present, refill } from "../../web/site/scripts/dom.js";
import { described, jump } from "./elements.js";
import { fight, steps } from "./fight.js";
import { consequencesIn, simultaneousWith } from "./links.js";
import { changeNote } from "./narration.js";
import { card } from "./pieces.js";
import { ruleFor, sumFor, thrown } from "./sums.js";
import { whatIfFor } from "./whatif.js";

const MOST_CONSEQUENCES = 12;
const UNTIED = "Dice were not tied to lines when this was logged, so only what is certain is shown.";

const consequences = consequencesIn(fight);
const help = /** @type {HTMLTemplateElement} */ (byId("help")).content;

/** @param {number} index */
export function drawWhy(index) {
  const step = steps[index];
  const { kind = "line", because = [], sums = [], during } = step;
  /** @param {string} sort */
  const causes = (sort) => because.filter((at) => sortOfCause(steps[at]) === sort);
  /** @param {string} sort */
  const links = (sort) => causes(sort).map((at) => linkTo(at));
  const isInput = kind === "roll" || kind === "declaration";
  const panel = byId("working");
  const hadFocus = panel.parentNode?.contains(document.activeElement);
  refill(
    panel,
    h("p.subject", step.text, thrown(step)),
    changeNote(step.change),
    step.verdict && h("p.verdict", step.verdict),
    step.figures && h("p.aside", step.figures),
    step.untied && (sums.length > 0 || kind === "roll") && h("p.aside.untied", UNTIED),
    causes("cards").length > 0 && cardsBehind(step, causes("cards")),
    part("The choice", links("choice")),
    sums.map((at) => sumFor(fight.workings[at], fight.rules[step.rule].plugin)),
    part("Dice and cards", links("roll")),
    part("Follows from", links("line")),
    part("Led to", ledTo(index, isInput)),
    part(
      "At the same time",
      during && (during === index ? simultaneousWith(steps, index) : [during]).map((at) => linkTo(at)),
    ),
    part("What if?", step.whatif && whatIfFor(step.whatif)),
    part("Rule", ruleFor(step.rule)),
    !index && help.cloneNode(true),
  );
  panel.scrollTop = 0;
  if (hadFocus) panel.focus({ preventScroll: true });
}

/** @param {{ index: number }} [from] */
export function drawWayBack(from) {
  byId("return").hidden = !from;
  if (from) byId("return").textContent = `← Back to: ${steps[from.index].text}`;
}

/**
 * @param {string} title
 * @param {import("../../web/site/scripts/dom.js").Children} content
 */
const part = (title, ...content) => present(content).length > 0 && h("section.part", h("h3.eyebrow", title), content);

/** @param {Replay.Step} step */
const sortOfCause = ({ kind, cards }) =>
  kind === "declaration" ? "choice" : kind === "roll" ? "roll" : cards ? "cards" : "line";

/**
 * @param {number} index
 * @param {import("../../web/site/scripts/dom.js").Child} [detail]
 */
const linkTo = (index, detail) =>
  jump(index, "link", h("span", h("u", steps[index].text), detail), thrown(steps[index]));

/**
 * From a roll or a choice, each line's verdict says what it came to.
 * @param {number} index
 * @param {boolean} withVerdicts
 */
function ledTo(index, withVerdicts) {
  const all = consequences[index];
  /** @param {number} at */
  const link = (at) => linkTo(at, withVerdicts && steps[at].verdict && h("span.aside", steps[at].verdict));
  const more = all.length - MOST_CONSEQUENCES;
  return [all.slice(0, MOST_CONSEQUENCES).map(link), more > 0 && h("p.aside", `and ${more} more`)];
}

/**
 * The cards of earlier lines, laid out: those that are nobody's, then the actor's, then the rest.
 * @param {Replay.Step} step
 * @param {number[]} lines
 */
function cardsBehind({ who }, lines) {
  /** @param {number} at */
  const fan = (at) => h("span.fan", steps[at].cards?.map(card));
  const common = lines.filter((at) => steps[at].who === undefined);
  const held = lines.filter((at) => steps[at].who !== undefined);
  held.sort((one, other) => Number(steps[other].who === who) - Number(steps[one].who === who));
  /** @param {number} at */
  const commonLink = (at) => described(steps[at].text, jump(at, "", fan(at)));
  return h(
    "section.baize.showdown",
    common.length > 0 && h("div.common", common.map(commonLink), h("span.label", "shared")),
    held.map((at) => jump(at, "held", fan(at), h("span", steps[at].text))),
  );
}
