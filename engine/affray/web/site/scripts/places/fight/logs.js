// A log that is open, and where it came from. Its source is plain data, from which a reload makes it again:
//
//   { name }                                        a stored log
//   { watch: { encounter, rules, seed, fight } }    a fight by the tactics; `loss_for`, a side, may stand for `fight`
//   { change: { at, value }, back }                 a branch of the log that the source `back` gives
//
// Any may have `files` (house rules and their tables), the viewer's `step`, a way `back`, and `everything` to show secrets.

import { backend } from "../../backend.js";
import { isCode, mayRun } from "../../consent.js";
import { ask } from "../../engine.js";
import { freeName, fromHome } from "../../files.js";
import { Changed } from "../../refusals.js";

const ENDING = ".jsonl";
const TRIES_FOR_A_NAME = 5;

export const fromBase64 = (text) =>
  Uint8Array.fromBase64?.(text) ?? Uint8Array.from(atob(text), (each) => each.charCodeAt(0));
export const stemOf = (name) => name.replace(/\.jsonl$/i, "");
const only = (files, isWanted) =>
  Object.fromEntries(Object.entries(files ?? {}).filter(([name, text]) => isWanted(name, text)));

let turn = Promise.resolve();

/** One job at a time goes to the process that has the fight ready. A second at once would start another. */
function inTurn(job) {
  const result = turn.then(job);
  turn = result.catch(() => {});
  return result;
}

export class OpenLog {
  warnings = [];

  /** `file` is { name, bytes, version }, with no version if it is not stored. */
  constructor(source, file) {
    Object.assign(this, { source }, file);
    // A rule that has been edited since is no longer allowed as it was. The log then opens without it.
    this.plugins = only(source.files, (name, text) => isCode(name) && mayRun(name, text));
  }

  static async from(source) {
    const warnings = [];
    const onWarning = (warning) => warnings.push(warning);
    let log;
    if (source.watch) {
      const { content, stem, seed } = await ask("fights.run", source.watch, { files: source.files, onWarning });
      log = new OpenLog(
        { ...source, watch: { ...source.watch, seed } },
        { name: stem + ENDING, bytes: fromBase64(content) },
      );
    } else if (source.change) {
      const original = await OpenLog.from(source.back);
      const { content, step, ...outcome } = await original.ask("branch", source.change, { onWarning });
      const name = `${stemOf(original.name)
        .replace(/-what-if$/, "")
        .slice(0, 100)}-what-if${ENDING}`;
      log = new OpenLog({ step, ...source }, { name, bytes: fromBase64(content) });
      Object.assign(log, { original, outcome });
    } else log = new OpenLog(source, await fromHome(source.name));
    log.warnings = warnings;
    return log;
  }

  get mayStillRun() {
    return Object.entries(this.plugins).every(([name, text]) => mayRun(name, text));
  }

  /** A job with a `signal` is a long one, for which the others need not wait. */
  ask(operation, given = {}, settings = {}) {
    const log = { name: this.name, plugins: Object.keys(this.plugins) };
    const files = { files: this.plugins, uploads: { [this.name]: this.bytes } };
    const job = () => ask(`fights.${operation}`, { log, ...given }, { ...files, ...settings });
    return settings.signal ? job() : inTurn(job);
  }

  async look() {
    const onWarning = (warning) => this.warnings.includes(warning) || this.warnings.push(warning);
    const { content, ...view } = await this.ask("look", { everything: Boolean(this.source.everything) }, { onWarning });
    Object.assign(this, { view, bytes: fromBase64(content) });
    return this;
  }

  page(chances, settings = {}) {
    // `look` has given its warnings already.
    return this.ask(
      "page",
      { everything: Boolean(this.source.everything), chances },
      { onWarning: () => {}, ...settings },
    );
  }

  /** Nothing changes here until the longer log is stored. Throws Changed if another tab was there first. */
  async enter(entry) {
    const warnings = [];
    const { content, ...view } = await this.ask("enter", { entry }, { onWarning: (warning) => warnings.push(warning) });
    const bytes = fromBase64(content);
    const version = await backend.writeFile(this.name, bytes, this.version);
    Object.assign(this, { view, bytes, version });
    return warnings;
  }

  async isBehind() {
    return Boolean(this.version) && (await fromHome(this.name)).version !== this.version;
  }
}

/** Store a log under a name that no file has, and give that name. Another tab may be after the same one. */
export async function storeNew(stem, bytes) {
  for (let tries = 1; ; tries++) {
    const name = await freeName(stem, ENDING);
    try {
      await backend.writeFile(name, bytes, null);
      return name;
    } catch (error) {
      if (!(error instanceof Changed) || tries === TRIES_FOR_A_NAME) throw error;
    }
  }
}

/** The name of a stored copy of a log from the computer, which is made unless there is one. A reload needs it. */
export async function storeCopy({ name, bytes }) {
  await new OpenLog({}, { name, bytes }).look();
  const namesake = await backend.readFile(name);
  const isTheSame = namesake?.bytes.length === bytes.length && bytes.every((byte, at) => byte === namesake.bytes[at]);
  return isTheSame ? name : storeNew(stemOf(name).slice(0, 100), bytes);
}
