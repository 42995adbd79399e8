import assert from "node:assert/strict";
import { test } from "node:test";
import { setImmediate as aMoment } from "node:timers/promises";
import { rollQueue } from "../../../engine/affray/web/site/scripts/places/fight/rolls.js";

/** A slow fight that wants so many rolls of a d20. */
function fightWanting(count) {
  const fight = { entered: [], handedBack: [] };
  fight.rolls = rollQueue({
    isWanted: async () => fight.entered.length < count,
    async send(text) {
      await aMoment();
      if (text === "lost") throw new Error("no connection");
      return Number(text) <= 20 && fight.entered.push(text) > 0;
    },
    handBack: (texts) => fight.handedBack.push(texts),
  });
  fight.type = (...texts) => Promise.all(texts.map(fight.rolls.add));
  return fight;
}

test("rolls that are typed at once are all entered, in order", async () => {
  const fight = fightWanting(9);
  await fight.type("4", "4", "", "17");
  assert.deepEqual([fight.entered, fight.handedBack], [["4", "4", "", "17"], []]);
});

test("a refused roll comes back with those behind it, and the next is taken", async () => {
  const fight = fightWanting(9);
  await fight.type("1", "21", "3");
  await fight.type("2");
  assert.deepEqual([fight.entered, fight.handedBack], [["1", "2"], [["21", "3"]]]);
});

test("a roll never answers a question of another kind", async () => {
  const fight = fightWanting(1);
  await fight.type("1", "2", "", "3");
  assert.deepEqual([fight.entered, fight.handedBack], [["1"], [["2", "3"]]]);
});

test("a failure loses nothing", async () => {
  const fight = fightWanting(9);
  await assert.rejects(fight.type("lost", "2"), /no connection/);
  assert.deepEqual(fight.handedBack, [["lost", "2"]]);
});
