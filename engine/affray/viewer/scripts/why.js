// Why a step came out as it did, as that was recorded, and what it led to.

const MOST_CONSEQUENCES = 12;
const UNTIED = "Dice were not tied to lines when this was logged, so only what is certain is shown.";

function drawWhy(index) {
  const step = steps[index];
  const { kind = "line", because = [], sums = [], during } = step;
  const causes = (sort) => because.filter((at) => sortOfCause(steps[at]) === sort);
  const links = (sort) => causes(sort).map((at) => linkTo(at));
  const isInput = kind === "roll" || kind === "declaration";
  const panel = byId("working");
  const hadFocus = panel.parentNode.contains(document.activeElement);
  refill(panel,
    html("p", "subject", step.text, thrown(step)),
    changeNote(step.change),
    step.verdict && html("p", "verdict", step.verdict),
    step.figures && html("p", "aside", step.figures),
    step.untied && (sums.length || kind === "roll") && html("p", "aside untied", UNTIED),
    causes("cards").length && cardsBehind(step, causes("cards")),
    part("The choice", links("choice")),
    sums.map((at) => sumFor(fight.workings[at], fight.rules[step.rule].plugin)),
    part("Dice and cards", links("roll")),
    part("Follows from", links("line")),
    part("Led to", ledTo(index, isInput)),
    part("At the same time", during && (during === index ? simultaneousWith(index) : [during]).map((at) => linkTo(at))),
    part("What if?", step.whatif && whatIfFor(step.whatif)),
    part("Rule", ruleFor(step.rule)),
    !index && byId("help").content.cloneNode(true));
  panel.scrollTop = 0;
  if (hadFocus) panel.focus({ preventScroll: true });
}

function drawWayBack(from) {
  byId("return").hidden = !from;
  if (from) byId("return").textContent = `← Back to: ${steps[from.index].text}`;
}

const part = (title, ...content) =>
  present(content).length && html("section", "part", html("h3", "eyebrow", title), content);

const sortOfCause = ({ kind, cards }) =>
  (kind === "declaration" ? "choice" : kind === "roll" ? "roll" : cards ? "cards" : "line");

const linkTo = (index, detail) =>
  jump(index, "link", html("span", "", html("u", "", steps[index].text), detail), thrown(steps[index]));

/** From a roll or a choice, each line's verdict says what it came to. */
function ledTo(index, withVerdicts) {
  const all = consequences[index];
  const link = (at) => linkTo(at, withVerdicts && steps[at].verdict && html("span", "aside", steps[at].verdict));
  const more = all.length - MOST_CONSEQUENCES;
  return [all.slice(0, MOST_CONSEQUENCES).map(link), more > 0 && html("p", "aside", `and ${more} more`)];
}

/** The cards of earlier lines, laid out: those that are nobody's, then the actor's, then the rest. */
function cardsBehind({ who }, lines) {
  const fan = (at) => html("span", "fan", steps[at].cards.map(card));
  const common = lines.filter((at) => steps[at].who === undefined);
  const held = lines.filter((at) => steps[at].who !== undefined);
  held.sort((one, other) => (steps[other].who === who) - (steps[one].who === who));
  const commonLink = (at) => fill(jump(at, "", fan(at)), { "aria-label": steps[at].text, title: steps[at].text }, []);
  return html("section", "baize showdown",
    common.length && html("div", "common", common.map(commonLink), html("span", "label", "shared")),
    held.map((at) => jump(at, "held", fan(at), html("span", "", steps[at].text))));
}
