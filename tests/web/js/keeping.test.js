import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { fromEntry, fromFolder } from "../../../engine/affray/web/site/scripts/keeping/whole.js";
import { warningFor } from "../../../engine/affray/web/site/scripts/keeping/words.js";
import { Work } from "../../../engine/affray/web/site/scripts/keeping/work.js";

let ids = 0;
let time = 0;

/** `pause` is awaited round each request, and may throw. */
function store(pause = () => {}, texts = new Map()) {
  const slowly =
    (action) =>
    async (...given) => {
      await pause();
      const result = action(...given);
      await pause();
      return result;
    };
  return {
    texts,
    ids: slowly(() => [...texts.keys()]),
    read: slowly((id) => texts.get(id) ?? null),
    write: slowly((id, text) => texts.set(id, text)),
    remove: slowly((id) => texts.delete(id)),
  };
}

async function open(stores = [], listeners = {}, now = () => ++time) {
  const work = new Work(() => `w${++ids}`, listeners, now);
  for (const each of stores) await work.keeper.exchange(each);
  return work;
}

async function settle(folder, ...works) {
  for (const work of [...works, ...works]) await work.keeper.exchange(folder);
}

const putBy = (work) => work.earlier().map(({ setup }) => setup);
const frozen = (name) => readFileSync(new URL(`../../../fixtures/workbench/${name}`, import.meta.url), "utf8");

test("two browsers that each edit a rule keep both", async () => {
  const folder = store();
  const [one, other] = [await open([folder]), await open([folder])];
  one.set("files", { "a.py": "A" });
  other.set("files", { "b.py": "B" });
  await settle(folder, one, other);
  const again = await open([folder]);
  assert.deepEqual([again.get("files"), putBy(again)], [{ "a.py": "A", "b.py": "B" }, []]);
});

test("when two edit one rule, both are told, and the earlier text is put by once", async () => {
  const [folder, told] = [store(), []];
  const hearing = (who) => ({ onPutBy: ({ why }) => told.push(`${who} ${why}`) });
  const [one, other] = [await open([], hearing("one")), await open([], hearing("other"))];
  one.set("file:a.py", "first");
  other.set("file:a.py", "second");
  await settle(folder, other, one);
  assert.deepEqual(told, ["one clash", "other clash"]);
  for (const work of [one, other]) {
    assert.deepEqual([work.get("file:a.py"), putBy(work)], ["second", [{ files: { "a.py": "first" } }]]);
  }
  one.discard(one.earlier()[0].id);
  await settle(folder, one);
  assert.deepEqual(putBy(await open([folder])), []);
});

test("a removal that is behind does not take an edit with it", async () => {
  const [folder, one, other] = [store(), await open(), await open()];
  one.set("file:a.py", "old");
  await settle(folder, one, other);
  one.set("file:a.py", "new");
  other.replace({ files: {} });
  await settle(folder, one, other);
  assert.equal(other.get("file:a.py"), "new");
});

test("taking turns is no clash, even with a slow clock, and leaves one revision", async () => {
  const [folder, one, other] = [store(), await open(), await open([], {}, () => 0)];
  for (const [turn, work] of [one, other, one, other].entries()) {
    work.set("file:a.py", `turn ${turn}`);
    await settle(folder, one, other);
  }
  assert.deepEqual([one.get("file:a.py"), putBy(one), folder.texts.size], ["turn 3", [], 1]);
});

test("a link adds to one's rules, and what it displaces outlasts any number of removals", async () => {
  const work = await open();
  work.replace({ encounter: { name: "Mine" }, files: { "a.py": "my a", "b.py": "my b" } });
  work.set("saved:b.py", { version: "1", text: "my b" });
  work.add({ encounter: { name: "Theirs" }, files: { "b.py": "their b" } });
  assert.equal(work.get("saved:b.py"), undefined);
  for (let number = 0; number < 50; number++) {
    const files = work.get("files");
    work.set("file:recipe.py", `recipe ${number}`);
    work.replace({ files });
  }
  assert.deepEqual(work.get("files"), { "a.py": "my a", "b.py": "their b" });
  assert.deepEqual(putBy(work).at(-1), { encounter: { name: "Mine" }, files: { "b.py": "my b" } });
});

test("undoing a replacement leaves what was typed elsewhere, and puts by what was typed there", async () => {
  const work = await open();
  work.set("encounter", { name: "Mine" });
  const before = work.replace({ encounter: { name: "Example" } });
  work.set("file:a.py", "since");
  work.set("encounter", { name: "Example, edited" });
  work.change(before);
  assert.deepEqual([work.get("encounter"), work.get("files")], [{ name: "Mine" }, { "a.py": "since" }]);
  assert.equal(putBy(work)[0].encounter.name, "Example, edited");
});

test("a full store keeps what it had, is not said to have the rest, and discarding makes room", async () => {
  const [browser, work] = [store(), await open()];
  work.set("file:old.py", "o".repeat(5000));
  work.replace({ files: { "a.py": "short" } });
  await settle(browser, work);
  const size = () => [...browser.texts.values()].join("").length;
  const room = size();
  browser.write = (id, text) => {
    if (size() + text.length > room) throw new Error("full");
    browser.texts.set(id, text);
  };
  work.set("file:a.py", "longer");
  await assert.rejects(work.keeper.exchange(browser), /full/);
  assert.deepEqual([work.keeper.isAllIn(browser), work.get("file:a.py")], [false, "longer"]);
  assert.equal((await open([browser])).get("file:a.py"), "short");
  work.discard(work.earlier()[0].id);
  await settle(browser, work);
  assert.equal((await open([browser])).get("file:a.py"), "longer");
});

test("a damaged revision is offered as text, once, and spoils no other", async () => {
  const whole = { key: "file:b.py", value: "B", at: 1, writer: "x", seen: { x: 1 } };
  const wrong = [{ value: 3 }, { seen: null }, { value: undefined }, { key: "earlier:a", value: {} }];
  for (const text of [
    "",
    '{"key": "file:b.py", "val',
    "null",
    ...wrong.map((each) => JSON.stringify({ ...whole, ...each })),
  ]) {
    const [folder, work] = [store(), await open()];
    work.set("file:a.py", "A");
    folder.texts.set("x-1", text);
    await settle(folder, work);
    const again = await open([folder]);
    assert.deepEqual([again.get("files"), putBy(again)], [{ "a.py": "A" }, [{ files: { "damaged-draft.txt": text } }]]);
    assert.equal(folder.texts.get("x-1"), text);
  }
});

// The release made these. Never make them again.
const fromRelease = {
  folder: () => fromFolder(frozen("release-2-folder.json")),
  browser: () =>
    Object.entries(JSON.parse(frozen("release-2-browser.json")))
      .filter(([key]) => key.startsWith("draft:"))
      .flatMap(([key, json]) => fromEntry(key.slice("draft:".length), json)),
  both: () => [...fromRelease.folder(), ...fromRelease.browser()],
};

for (const [where, revisions] of Object.entries(fromRelease)) {
  test(`the release's draft opens whole, and does not come back over later work: ${where}`, async () => {
    const [folder, work] = [store(), await open()];
    work.keeper.receive(revisions());
    const { earlier, rule, ...others } = JSON.parse(frozen("release-2-folder.json"));
    for (const [key, { value }] of Object.entries(others)) assert.deepEqual(work.get(key), value);
    assert.equal(work.get("file:last_words.py"), "# Saved.\n# Typed since, at Å.\n");
    assert.deepEqual({ ...work.get("rule"), saved: { "last_words.py": work.get("saved:last_words.py") } }, rule.value);
    assert.deepEqual(
      putBy(work),
      earlier.value.map(({ setup }) => setup),
    );
    work.set("file:last_words.py", "later");
    work.discard(work.earlier()[0].id);
    await settle(folder, work);
    const again = await open([folder]);
    again.keeper.receive(revisions());
    assert.deepEqual([again.get("file:last_words.py"), putBy(again)], ["later", []]);
  });
}

test("a draft of the release that is cut short is offered as text", async () => {
  const [work, text] = [await open(), frozen("release-2-folder.json").slice(0, -9)];
  work.keeper.receive(fromFolder(text));
  assert.deepEqual(putBy(work), [{ files: { "damaged-draft.txt": text } }]);
});

test("a warning says which store has the work, if any has", () => {
  const well = { trouble: null, hasAll: true };
  const failed = (message, name) => ({ trouble: { message, name }, hasAll: false });
  const [full, blocked, stopped] = [
    failed("", "QuotaExceededError"),
    failed("", "SecurityError"),
    failed("It stopped"),
  ];
  assert.equal(warningFor(well, well, "1"), null);
  assert.match(warningFor(well, stopped, "81"), /^It stopped\. .*not in the folder.*--port 81/);
  assert.match(warningFor(blocked, well, "1"), /blocked.*only the folder/);
  assert.match(warningFor(full, null, ""), /no room.*not being kept/);
  assert.match(warningFor(blocked, stopped, ""), /It stopped.*blocked.*not being kept/);
});

function seeded(seed) {
  let state = seed;
  return (below) => {
    state = (Math.imul(state, 1664525) + 1013904223) >>> 0;
    return Math.floor((state / 2 ** 32) * below);
  };
}

/** Every version is a different text. One may go only when somebody who has it on the screen types over it. */
async function interleave(seed) {
  const random = seeded(seed);
  const pick = (list) => list[random(list.length)];
  const [owed, paused, inFolder] = [new Set(), [], new Map()];
  const breathe = () => new Promise(setImmediate);
  let typed = 0;
  const fresh = () => {
    owed.add(`<${++typed}>`);
    return `<${typed}>`;
  };

  async function tab(browser) {
    const skew = random(200) - 100;
    const client = { browser, isBusy: false, work: await open([browser], {}, () => ++time + skew) };
    // Each request waits for its turn, and may fail before or after it has had its effect.
    client.folder = store(async () => {
      await new Promise((resume) => paused.push(resume));
      if (client.isClosed || random(25) === 0) throw new Error("stopped");
    }, inFolder);
    return client;
  }

  const browsers = [store(), store()];
  const clients = [await tab(browsers[0]), await tab(browsers[1]), await tab(browsers[0])];
  const names = ["a.py", "b.py", "c.py"];
  const actions = [
    function typeRule({ work }) {
      const key = `file:${pick(names)}`;
      owed.delete(work.get(key));
      work.set(key, fresh());
    },
    function typeEncounter({ work }) {
      owed.delete(work.get("encounter")?.name);
      work.set("encounter", { name: fresh() });
    },
    function openLink(client) {
      client.undo = client.work.add({ encounter: { name: fresh() }, files: { [pick(names)]: fresh() } });
    },
    function remove(client) {
      const { [pick(names)]: _, ...files } = client.work.get("files");
      client.undo = client.work.replace({ files });
    },
    ({ work, undo }) => work.change(undo ?? {}),
    ({ work }) => work.add(pick(work.earlier())?.setup ?? {}),
    async function reload(client) {
      client.isClosed = true;
      clients[clients.indexOf(client)] = await tab(client.browser);
    },
    function save(client) {
      if (client.isBusy) return;
      client.isBusy = true;
      client.work.keeper
        .exchange(client.folder)
        .catch((error) => assert.equal(error.message, "stopped"))
        .then(() => Object.assign(client, { isBusy: false }));
    },
  ];
  for (let step = 0; step < 80; step++) {
    const client = pick(clients);
    await (random(3) ? pick(actions) : actions.at(-1))(client);
    if (!client.isClosed) await client.work.keeper.exchange(client.browser);
    for (let turns = random(25); turns > 0 && paused.length; turns--) {
      paused.splice(random(paused.length), 1)[0]();
      await breathe();
    }
  }

  const folder = store(undefined, inFolder);
  const last = [await open([browsers[0]]), await open([browsers[1]])];
  await settle(folder, ...last);
  const views = [...last, await open([folder])].map((work) =>
    JSON.stringify([work.get("files"), work.get("encounter")]),
  );
  assert.equal(new Set(views).size, 1, `seed ${seed}`);
  const everything = views[0] + JSON.stringify(putBy(await open([folder])));
  assert.deepEqual(
    [...owed].filter((text) => !everything.includes(text)),
    [],
    `seed ${seed}`,
  );
  return last[0].earlier().filter(({ why }) => why === "clash").length;
}

test("edits, saves, reloads and links from two browsers never lose a typed version", async () => {
  let clashes = 0;
  for (let seed = 1; seed <= 100; seed++) clashes += await interleave(seed);
  assert.ok(clashes > 100, `only ${clashes} clashes`);
});
