// The backend that is `affray web`. See api.d.ts.

import { sure } from "../dom.js";
import { Changed, Refusal, Stopped } from "../refusals.js";

const GONE = "The workbench's server has stopped. Run `affray web` again, and open the address that it prints.";

/** @type {(path: string, settings?: RequestInit) => Promise<Response>} */
async function request(path, settings) {
  const response = await fetch(path, settings).catch(explain);
  if (response.status === 412) throw new Changed(await response.text());
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

/** @type {(error: Error) => never} */
function explain(error) {
  throw error.name === "AbortError" ? new Stopped() : new Refusal(GONE);
}

export async function start() {}

/** @type {Backend["run"]} */
export async function run(job, { onProgress, signal }) {
  const response = await request("api", { method: "POST", body: JSON.stringify(job), signal });
  const reader = sure(response.body).pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  let last;
  const next = () => reader.read().catch(explain);
  for (let piece = await next(); !piece.done; piece = await next()) {
    const lines = (unread + piece.value).split("\n");
    unread = lines.pop() ?? "";
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.progress) onProgress(message.progress);
      else last = message;
    }
  }
  return last ?? { error: GONE };
}

/** @param {string} name */
const addressOf = (name) => `files/${encodeURIComponent(name)}`;

/** @type {Backend["fileNames"]} */
export const fileNames = async () => (await request("files")).json();

/** @type {Backend["readFile"]} */
export async function readFile(name) {
  const response = await request(addressOf(name));
  if (response.status === 204) return null;
  return { bytes: new Uint8Array(await response.arrayBuffer()), version: versionOf(response) };
}

/** @type {Backend["writeFile"]} */
export async function writeFile(name, bytes, version) {
  const headers = version ? { "If-Match": version } : undefined;
  return versionOf(await request(addressOf(name), { method: "PUT", body: bytes, headers }));
}

/** @param {Response} response */
const versionOf = (response) => sure(response.headers.get("ETag"));

/** @param {string} path */
async function textAt(path) {
  const response = await request(path);
  return response.status === 204 ? null : response.text().catch(explain);
}

/** @type {Backend["revisions"]} */
export const revisions = (name) => ({
  ids: async () => (await request(name)).json().catch(explain),
  read: (id) => textAt(`${name}/${id}`),
  write: (id, body) => request(`${name}/${id}`, { method: "PUT", body }),
  remove: (id) => request(`${name}/${id}`, { method: "DELETE" }),
});

export const readWholeDraft = () => textAt("whole-draft");

export const keepsForGood = async () => true;
