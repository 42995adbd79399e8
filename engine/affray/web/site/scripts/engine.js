// Asking Affray for something. Every rule, figure and check is worked out there, in Python.

import { backend } from "./backend.js";
import { mayRun } from "./consent.js";
import { notify } from "./dialogs.js";
import { Refusal, Stopped } from "./refusals.js";

/**
 * Resolves to the result of an operation in `web/api`, or throws a Refusal. Aborting `signal` ends
 * the job's process and throws Stopped. `files` are texts and `uploads` bytes, by name.
 * @template {keyof Operations} Name
 * @param {Name} operation
 * @param {object} given
 * @param {AskOptions} options
 * @returns {Promise<Operations[Name]>}
 */
export async function ask(
  operation,
  given = {},
  { files = {}, uploads = {}, onProgress = () => {}, onWarning = notify, signal } = {},
) {
  for (const [name, content] of Object.entries({ ...files, ...uploads })) {
    // An upload is only ever decoded by the one operation, which runs nothing.
    if (operation !== "documents.text" && !mayRun(name, content))
      throw new Refusal(`${name} has not been allowed to run.`);
  }
  const encoded = Object.fromEntries(Object.entries(uploads).map(([name, bytes]) => [name, base64(bytes)]));
  /** @type {JobReply} */
  const reply = await backend.run({ operation, arguments: given, files, uploads: encoded }, { onProgress, signal });
  if ("error" in reply) throw new Refusal(reply.error);
  for (const warning of reply.warnings) onWarning(warning);
  return /** @type {Operations[Name]} */ (reply.result);
}

/**
 * An `ask` for answers to typing: one that a later question has overtaken throws Stopped.
 * @returns {typeof ask}
 */
export function latestOnly() {
  let asked = 0;
  return async (...question) => {
    const number = ++asked;
    const [outcome] = await Promise.allSettled([ask(...question)]);
    if (number !== asked) throw new Stopped();
    if (outcome.status === "rejected") throw outcome.reason;
    return outcome.value;
  };
}

/** @param {Uint8Array} bytes */
function base64(bytes) {
  const pieces = [];
  for (let at = 0; at < bytes.length; at += 0x8000)
    pieces.push(String.fromCharCode(...bytes.subarray(at, at + 0x8000)));
  return btoa(pieces.join(""));
}
