import assert from "node:assert/strict";
import { test } from "node:test";
import { forecast } from "../../../engine/affray/web/site/scripts/places/compare/forecast.js";

test("nothing is forecast from too little", () => {
  assert.equal(forecast(2, 0.5), "");
  assert.equal(forecast(60, 0), "");
});

test("a forecast is in fives of seconds, and then in minutes", () => {
  assert.equal(forecast(7, 0.25), "About 25 seconds to go.");
  assert.equal(forecast(7, 1), "About 5 seconds to go.");
  assert.equal(forecast(60, 0.25), "About 3 minutes to go.");
});
