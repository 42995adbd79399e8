// The things on a gaming table: cards, chips, dice and gauges.

const SUITS = {
  s: ["♠", "spades"],
  h: ["♥", "hearts"],
  d: ["♦", "diamonds"],
  c: ["♣", "clubs"],
};
const AS_TEXT = "\uFE0E"; // Phones would otherwise draw a suit as an emoji.
const MOST_CHIPS = 5;

const picture = (label, element) => fill(element, { role: "img", "aria-label": label }, []);

/** `As` and `Td` get a rank and a suit. Any other card is shown by its name. */
function card(name) {
  const [, letter, suit] = /^([2-9TJQKA])([shdc])$/.exec(name) ?? [];
  if (!suit) return html("span", "card named", name);
  const [rank, [pip, suitName]] = [letter === "T" ? "10" : letter, SUITS[suit]];
  const face = html("span", `card ${suitName}`, html("b", "", rank), html("i", "", pip + AS_TEXT));
  return picture(`${rank} of ${suitName}`, face);
}

function cardRow({ label, shown, hidden }) {
  const backs = Array.from({ length: hidden }, () => picture("face down", html("span", "card back")));
  return html("div", "cards", html("span", "label", label), html("span", "fan", shown.map(card), backs));
}

function chipStack({ label, count }) {
  const chips = Array.from({ length: clamp(count, 0, MOST_CHIPS) }, () => html("i", "chip"));
  return html("div", "chips", html("span", "label", label), html("span", "stack", chips), html("b", "", `${count}`));
}

const die = (face) => html("span", "die", `${face}`);

const fullness = ({ value, maximum }) => (maximum > 0 ? clamp(value / maximum, 0, 1) : 0);

function gaugeBar(gauge) {
  const level = html("i");
  level.style.width = `${100 * fullness(gauge)}%`;
  const reading = html("span", "reading", `${gauge.value}/${gauge.maximum}`);
  return [html("span", "label", gauge.label), html("span", "bar", level), reading];
}

const badge = (label, side) => html("span", `badge ${shapeOf(side)}`, label);

/** Sides differ in shape as well as in colour. */
const shapeOf = (side) => (side % 2 ? "square" : "round");
