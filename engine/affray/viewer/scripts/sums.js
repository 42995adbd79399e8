// A number term by term, with the dice that made each term and the rule that it comes from.

import { h } from "../../web/site/scripts/dom.js";
import { described, jump } from "./elements.js";
import { fight, steps } from "./fight.js";
import { card, die } from "./pieces.js";

const SOURCES = {
  printed: "In the rule text",
  companion: "On another page of the game",
  assumed: "In no rule text: the plugin's own reading",
};

/**
 * `plugin` is that of the line which the number explains. Any other is named beside its term.
 * @param {Replay.Working} working
 * @param {string} plugin
 */
export function sumFor({ name, total, terms }, plugin) {
  const heading = h("h3", h("b.effect", `${total}`), h("span", name));
  // One roll may make two terms, as 1d6+1 does. Its dice are beside the first.
  /**
   * @param {Replay.Term} term
   * @param {number} at
   */
  const ownRolls = ({ rolls = [] }, at) => (`${rolls}` === `${terms[at - 1]?.rolls}` ? [] : rolls);
  return h(
    "section.sum",
    heading,
    terms.map((term, at) => termFor(term, ownRolls(term, at), plugin)),
  );
}

/**
 * @param {Replay.Term} term
 * @param {number[]} rolls
 * @param {string} plugin
 */
function termFor({ effect, label, rule, suppressed }, rolls, plugin) {
  const origin = fight.rules[rule].plugin;
  const summary = h(
    "summary",
    h("span.effect", effect),
    h("span", label, suppressed && ", which does not count", origin !== plugin && h("code", origin)),
  );
  return h(
    `div.term ${suppressed ? "suppressed" : ""}`,
    h("details", summary, h("div", ruleFor(rule))),
    rolls.length > 0 &&
      h(
        "div.rolls",
        rolls.map((at) => rollLink(at, label)),
      ),
  );
}

/**
 * @param {number} index
 * @param {string} label
 */
function rollLink(index, label) {
  const { text, dice } = steps[index];
  const link = jump(index, "roll", dice && !label.includes(dice) && h("span.aside", dice), thrown(steps[index]));
  return described(text, link);
}

/**
 * A step's dice or cards. Of a roll that was given as a total, the faces are not known.
 * @param {Replay.Step} step
 */
export function thrown({ faces = [], total, cards = [], given, change }) {
  const pieces = [...faces.map(die), ...cards.map(card)];
  if (!pieces.length && total !== undefined) pieces.push(h("span.total", `${total} in all`));
  return pieces.length > 0 && h("span.thrown", given && !change && h("span.aside", "at the table"), pieces);
}

/** @param {string} id */
export function ruleFor(id) {
  const { name, plugin, source, doc } = fight.rules[id];
  const origin = source && h(`span.source.${source}`, { title: SOURCES[source] }, source);
  const title = h("b", { title: id }, name);
  return [h("p.rule", title, h("span.aside", "from ", h("code", plugin)), origin), doc && h("p.aside", doc)];
}
