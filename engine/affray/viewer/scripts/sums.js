// A number term by term, with the dice that made each term and the rule that it comes from.

const SOURCES = {
  printed: "In the rule text",
  companion: "On another page of the game",
  assumed: "In no rule text: the plugin's own reading",
};

/** `plugin` is that of the line which the number explains. Any other is named beside its term. */
function sumFor({ name, total, terms }, plugin) {
  const heading = html("h3", "", html("b", "effect", `${total}`), html("span", "", name));
  // One roll may make two terms, as 1d6+1 does. Its dice are beside the first.
  const ownRolls = ({ rolls = [] }, at) => (`${rolls}` === `${terms[at - 1]?.rolls}` ? [] : rolls);
  return html("section", "sum", heading, terms.map((term, at) => termFor(term, ownRolls(term, at), plugin)));
}

function termFor({ effect, label, rule, suppressed }, rolls, plugin) {
  const origin = fight.rules[rule].plugin;
  const summary = html("summary", "",
    html("span", "effect", effect),
    html("span", "", label, suppressed && ", which does not count", origin !== plugin && html("code", "", origin)));
  return html("div", `term ${suppressed ? "suppressed" : ""}`,
    html("details", "", summary, html("div", "", ruleFor(rule))),
    rolls.length && html("div", "rolls", rolls.map((at) => rollLink(at, label))));
}

function rollLink(index, label) {
  const { text, dice } = steps[index];
  const link = jump(index, "roll", dice && !label.includes(dice) && html("span", "aside", dice), thrown(steps[index]));
  return fill(link, { "aria-label": text, title: text }, []);
}

/** A step's dice or cards. Of a roll that was given as a total, the faces are not known. */
function thrown({ faces = [], total, cards = [], given, change }) {
  const pieces = [...faces.map(die), ...cards.map(card)];
  if (!pieces.length && total !== undefined) pieces.push(html("span", "total", `${total} in all`));
  return pieces.length && html("span", "thrown", given && !change && html("span", "aside", "at the table"), pieces);
}

function ruleFor(id) {
  const { name, plugin, source, doc } = fight.rules[id];
  const origin = source && fill(html("span", `source ${source}`, source), { title: SOURCES[source] }, []);
  const title = fill(html("b", "", name), { title: id }, []);
  return [
    html("p", "rule", title, html("span", "aside", "from ", html("code", "", plugin)), origin),
    doc && html("p", "aside", doc),
  ];
}
