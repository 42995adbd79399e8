// The fight as Python worked it out. None of these scripts knows a rule.

import { byId } from "../../web/site/scripts/dom.js";
import { lastUpTo } from "./tracks.js";

/** @type {Replay.Fight} */
export const fight = JSON.parse(byId("fight").textContent);
export const steps = fight.steps;
export const film = fight.film;
export const lastStep = steps.length - 1;

/** The step at which each round starts. Round 0 is the opening. */
export const roundStarts = [0, ...[...steps.keys()].filter((index) => steps[index].kind === "round")];

/** @param {number} step */
export const roundOf = (step) => lastUpTo(roundStarts, step);
/** @param {number} round */
export const roundEnd = (round) => (roundStarts[round + 1] ?? steps.length) - 1;
/** @param {number} round */
export const roundName = (round) => (round ? steps[roundStarts[round]].text : "Start");
/** @param {number} side */
export const seriesOf = (side) => `series-${fight.sides[side].series}`;
