// Why a step came out as it did: its numbers, rolls, cause and rule.

const MOST_CAUSES = 3;
const SOURCES = {
  printed: "In the rule text",
  companion: "On another page of the game",
  assumed: "In no rule text: the plugin's own reading",
};

function drawWorking(index) {
  const step = steps[index];
  // A roll is logged before the number that it goes into, so its terms are on the later line.
  const outcome = step.led_to === undefined ? step : steps[step.led_to];
  const part = (title, ...content) =>
    present(content).length && html("section", "", html("h3", "eyebrow", title), content);
  const panel = byId("working");
  const hadFocus = panel.contains(document.activeElement);
  refill(panel,
    html("p", "subject", step.text, thrown(step)),
    part("Led to", outcome !== step && linkTo(step.led_to)),
    (outcome.sums ?? []).map((at) => sumFor(fight.workings[at])),
    part("Dice and cards", (step.rolls ?? []).map(linkTo)),
    part("Because", causesOf(step).map(linkTo)),
    part("Rule", html("p", "rule", ruleName(step.rule)), ruleText(step.rule)),
    !index && byId("help").content.cloneNode(true));
  panel.scrollTop = 0;
  if (hadFocus) panel.focus({ preventScroll: true });
}

function causesOf({ cause }, most = MOST_CAUSES) {
  return cause === undefined || !most ? [] : [...causesOf(steps[cause], most - 1), cause];
}

function thrown({ faces = [], cards = [], given }) {
  const pieces = [...faces.map(die), ...cards.map(card)];
  return pieces.length && html("span", "thrown", given && html("span", "aside", "at the table"), pieces);
}

const linkTo = (index) => jump(index, "link", html("span", "", steps[index].text), thrown(steps[index]));

function sumFor({ name, total, terms }) {
  const heading = html("h3", "", html("b", "effect", `${total}`), html("span", "", name));
  return html("section", "sum", heading, terms.map(termFor));
}

function termFor({ effect, label, rule, suppressed }) {
  const summary = html("summary", "",
    html("span", "effect", effect),
    html("span", "", label, suppressed && ", which does not count"),
    html("code", "", rule));
  return html("details", `term ${suppressed ? "suppressed" : ""}`, summary,
    html("div", "", html("p", "rule", ruleName(rule)), ruleText(rule)));
}

function ruleName(id) {
  const { name, plugin, source } = fight.rules[id];
  const origin = source && fill(html("span", `source ${source}`, source), { title: SOURCES[source] }, []);
  return [html("b", "", name), html("span", "aside", "from ", html("code", "", plugin)), origin];
}

const ruleText = (id) => fight.rules[id].doc && html("p", "aside", fight.rules[id].doc);
