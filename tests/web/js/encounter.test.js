import assert from "node:assert/strict";
import { test } from "node:test";
import {
  addCreatures,
  addRows,
  encounterOf,
  modelOf,
  moveRow,
  putFirst,
  removeRows,
  rowsOf,
} from "../../../engine/affray/web/site/scripts/places/encounter/model.js";
import {
  mapOf,
  painted,
  resized,
  setField,
  setMap,
  unplaceStranded,
} from "../../../engine/affray/web/site/scripts/places/encounter/terrain.js";
import { snapshot, takeBack, UndoHistory } from "../../../engine/affray/web/site/scripts/places/encounter/undo.js";

const GIVEN = {
  field: { map: "...\n..." },
  combatants: [
    { name: "Ann", side: "us", hp: 9, at: [2, 1] },
    { name: "Orc", side: "them", hp: 4 },
    { name: "Bob", side: "us" },
    { name: "Orc", side: "them", hp: 5 },
    { name: "Wolf", side: "wild" },
  ],
};
const cast = (model) =>
  encounterOf(model)
    .combatants.map(({ name, side }) => `${side}:${name}`)
    .join(" ");
const creatures = (...pairs) => pairs.map(([side, name]) => ({ side, keys: { name } }));

/** Makes a change, and returns what takes it back. */
function change(model, action) {
  const before = snapshot(model);
  action(model);
  const after = snapshot(model);
  return () => takeBack(model, before, after);
}

test("an encounter comes out as it went in, and editing does not reach the original", () => {
  const model = modelOf(GIVEN);
  assert.deepEqual(encounterOf(model), GIVEN);
  model.rows[0].keys.at[0] = 0;
  assert.deepEqual(GIVEN.combatants[0].at, [2, 1]);
});

test("whatever a link holds has two sides", () => {
  for (const given of [null, [], "x", { combatants: [7] }]) {
    assert.deepEqual(
      modelOf(given).sides.map(({ name }) => name),
      ["party", "foes"],
    );
  }
});

test("pasted sides take the places of empty ones", () => {
  const model = modelOf({});
  addCreatures(model, model.sides[1], creatures(["monsters", "Ogre"], ["Party", "Elf"]));
  assert.equal(cast(model), "party:Elf monsters:Ogre");
  assert.equal(model.sides.length, 2);
});

test("those with no side join the chosen one, and a new side is added for the rest", () => {
  const model = modelOf({ combatants: [{ name: "Ann", side: "us" }] });
  addCreatures(model, model.sides[1], creatures(["monsters", "Ogre"], [null, "Elf"]));
  assert.equal(cast(model), "us:Ann foes:Elf monsters:Ogre");
});

const CHANGES = {
  "removing a row": (model) => removeRows(model, [model.rows[1]]),
  "removing a side": (model) => removeRows(model, rowsOf(model, model.sides.splice(1, 1)[0])),
  "putting a side first": (model) => putFirst(model, model.sides[2]),
  "moving a row": (model) => moveRow(model, model.rows[2], model.sides[1]),
  "removing the map": (model) => {
    setMap(model, []);
    delete model.rows[0].keys.at;
  },
  "replacing a side": (model) => {
    removeRows(model, rowsOf(model, model.sides[1]));
    addCreatures(model, model.sides[1], creatures(["ogres", "Ogre"], ["bats", "Bat"]));
  },
};

for (const [name, action] of Object.entries(CHANGES)) {
  test(`undoing ${name} leaves later typing, and twice is as once`, () => {
    const model = modelOf(GIVEN);
    const [ann] = model.rows;
    const undo = change(model, action);
    assert.notDeepEqual(encounterOf(model), GIVEN);
    ann.keys.hp = 1;
    setField(model, "restricted", true);
    const expected = structuredClone(GIVEN);
    expected.combatants[0].hp = 1;
    expected.field.restricted = true;
    for (let times = 0; times < 2; times++) {
      undo();
      assert.deepEqual(encounterOf(model), expected);
      assert.equal(model.sides.length, 3);
    }
  });
}

test("a restored row follows its side's new name, and a row added since stays", () => {
  const model = modelOf(GIVEN);
  const undo = change(model, CHANGES["removing a row"]);
  model.sides[1].name = "orcs";
  addRows(model, model.sides[2], [{ name: "Bear" }]);
  undo();
  assert.equal(cast(model), "us:Ann orcs:Orc us:Bob orcs:Orc wild:Wolf wild:Bear");
});

test("a side that the change added stays if someone has joined it since", () => {
  const model = modelOf(GIVEN);
  const undo = change(model, CHANGES["replacing a side"]);
  addRows(model, model.sides[3], [{ name: "Owl" }]);
  undo();
  assert.equal(cast(model), "us:Ann them:Orc us:Bob them:Orc wild:Wolf bats:Owl");
});

test("typing in one field is one step, until something else is done", () => {
  const [history, field] = [new UndoHistory(), {}];
  for (const [step, control] of [field, field, null, null, field].entries()) history.record(step, control);
  assert.deepEqual([history.pop(), history.pop(), history.pop(), history.pop()], [4, 3, 2, 0]);
  assert.ok(history.isEmpty);
});

test("whoever is left off a smaller map goes back into line", () => {
  const model = modelOf(GIVEN);
  setMap(model, resized(painted(mapOf(model), [1, 0], "#"), 2, 3));
  unplaceStranded(model);
  assert.deepEqual(mapOf(model), [".#", "..", ".."]);
  assert.equal(model.rows[0].keys.at, undefined);
});
