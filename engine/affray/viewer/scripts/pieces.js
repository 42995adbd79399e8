// The things on a gaming table: cards, chips, dice and gauges.

import { h } from "../../web/site/scripts/dom.js";
import { clamp } from "./tracks.js";

/** @type {Record<string, string[]>} */
const SUITS = {
  s: ["♠", "spades"],
  h: ["♥", "hearts"],
  d: ["♦", "diamonds"],
  c: ["♣", "clubs"],
};
const AS_TEXT = "\uFE0E"; // Phones would otherwise draw a suit as an emoji.
const MOST_CHIPS = 5;

/** @param {string} label */
const picture = (label) => ({ role: "img", "aria-label": label });

/**
 * `As` and `Td` get a rank and a suit. Any other card is shown by its name.
 * @param {string} name
 */
export function card(name) {
  const [, letter, suit] = /^([2-9TJQKA])([shdc])$/.exec(name) ?? [];
  if (!suit) return h("span.card.named", name);
  const [rank, [pip, suitName]] = [letter === "T" ? "10" : letter, SUITS[suit]];
  return h(`span.card.${suitName}`, picture(`${rank} of ${suitName}`), h("b", rank), h("i", pip + AS_TEXT));
}

/** @param {Replay.Cards} cards */
export function cardRow({ label, shown, hidden }) {
  const backs = Array.from({ length: hidden }, () => h("span.card.back", picture("face down")));
  return h("div.cards", h("span.label", label), h("span.fan", shown.map(card), backs));
}

/** @param {Replay.Chips} chips */
export function chipStack({ label, count }) {
  const chips = Array.from({ length: clamp(count, 0, MOST_CHIPS) }, () => h("i.chip"));
  return h("div.chips", h("span.label", label), h("span.stack", chips), h("b", `${count}`));
}

/** @param {number} face */
export const die = (face) => h("span.die", `${face}`);

/** @param {Replay.Gauge} gauge */
export const fullness = ({ value, maximum }) => (maximum > 0 ? clamp(value / maximum, 0, 1) : 0);

/** @param {Replay.Gauge} gauge */
export function gaugeBar(gauge) {
  const level = h("i");
  level.style.width = `${100 * fullness(gauge)}%`;
  const reading = h("span.reading", `${gauge.value}/${gauge.maximum}`);
  return [h("span.label", gauge.label), h("span.bar", level), reading];
}

/**
 * @param {string} label
 * @param {number} side
 */
export const badge = (label, side) => h(`span.badge ${shapeOf(side)}`, label);

/**
 * Sides differ in shape as well as in colour.
 * @param {number} side
 */
export const shapeOf = (side) => (side % 2 ? "square" : "round");
