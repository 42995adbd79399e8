// The encounter while it is being edited. Unlike a file, it can have a side with nobody on it, or two of one name.
//
//   keys    the encounter's own, apart from `combatants`
//   sides   [{ name }], in order
//   rows    [{ side, keys }], in the file's order, which decides ties in a fight and so is kept

export const isTable = (value) => typeof value === "object" && value !== null && !Array.isArray(value);

/** Whatever shape a link gave it. */
export function modelOf(encounter) {
  const { combatants, ...keys } = isTable(encounter) ? encounter : {};
  const model = { keys, sides: [], rows: [] };
  for (const { side: given, ...own } of (Array.isArray(combatants) ? combatants : []).filter(isTable)) {
    const name = asText(given);
    if (!model.sides.some((each) => each.name === name)) model.sides.push({ name });
    model.rows.push({ side: model.sides.find((each) => each.name === name), keys: own });
  }
  if (!model.sides.length) model.sides.push({ name: "party" });
  if (model.sides.length < 2) addSide(model);
  return model;
}

export const encounterOf = ({ keys, rows }) =>
  structuredClone({
    ...keys,
    combatants: rows.map((row) =>
      Object.assign({ name: row.keys.name, side: null }, row.keys, { side: row.side.name }),
    ),
  });

export const rowsOf = (model, side) => model.rows.filter((row) => row.side === side);

/** A value as a field shows it. */
export function asText(value) {
  if (Array.isArray(value)) return value.map(asText).join(", ");
  return typeof value === "object" && value ? JSON.stringify(value) : String(value ?? "");
}

/** An empty field is a key that is not given. */
export function put(keys, key, value) {
  if (value === "" || value === false || value === undefined) delete keys[key];
  else keys[key] = value;
}

export function addSide(model) {
  model.sides.push({ name: freeSideName(model, "foes") });
}

export function freeSideName(model, stem) {
  for (let number = 1; ; number++) {
    const name = number > 1 ? `${stem} ${number}` : stem;
    if (!model.sides.some((side) => side.name === name)) return name;
  }
}

/** After their own side's rows, and before any later side's, since a file's sides are in order of appearance. */
export function addRows(model, side, listed) {
  const rank = (row) => model.sides.indexOf(row.side);
  const last = model.rows.findLastIndex((row) => row.side === side);
  const firstLater = model.rows.findIndex((row) => rank(row) > model.sides.indexOf(side));
  const at = last >= 0 ? last + 1 : firstLater >= 0 ? firstLater : model.rows.length;
  model.rows.splice(at, 0, ...listed.map((keys) => ({ side, keys: structuredClone(keys) })));
  return at;
}

export function removeRows(model, going) {
  model.rows = model.rows.filter((row) => !going.includes(row));
  keepSidesInOrder(model);
}

export function putFirst(model, side) {
  model.sides = [side, ...model.sides.filter((each) => each !== side)];
  keepSidesInOrder(model);
}

export function moveRow(model, row, side) {
  removeRows(model, [row]);
  return addRows(model, side, [row.keys]);
}

function keepSidesInOrder(model) {
  const rank = (side) => model.sides.indexOf(side);
  const appearing = [...new Set(model.rows.map((row) => rank(row.side)))];
  if (appearing.some((each, index) => each < appearing[index - 1]))
    model.rows.sort((a, b) => rank(a.side) - rank(b.side));
}
