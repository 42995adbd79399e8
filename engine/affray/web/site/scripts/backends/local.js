// The backend that is `affray web`. See backend.js.

import { Changed, Refusal, Stopped } from "../refusals.js";

const GONE =
  "The workbench's server has stopped. Your work is kept: run `affray web` again, and open the address that it prints.";

async function request(path, settings) {
  const response = await fetch(path, settings).catch(explain);
  if (response.status === 412) throw new Changed(await response.text());
  if (!response.ok) throw new Refusal(await response.text());
  return response;
}

function explain(error) {
  throw error.name === "AbortError" ? new Stopped() : new Refusal(GONE);
}

export async function start() {}

export async function run(job, { onProgress, signal }) {
  const response = await request("api", { method: "POST", body: JSON.stringify(job), signal });
  const reader = response.body.pipeThrough(new TextDecoderStream()).getReader();
  let unread = "";
  let last;
  for (let piece; !(piece = await reader.read().catch(explain)).done; ) {
    const lines = (unread + piece.value).split("\n");
    unread = lines.pop();
    for (const message of lines.map((line) => JSON.parse(line))) {
      if (message.progress) onProgress(message.progress);
      else last = message;
    }
  }
  return last ?? { error: GONE };
}

const addressOf = (name) => `files/${encodeURIComponent(name)}`;

export const fileNames = async () => (await request("files")).json();

export async function readFile(name) {
  const response = await request(addressOf(name));
  if (response.status === 204) return null;
  return { bytes: new Uint8Array(await response.arrayBuffer()), version: response.headers.get("ETag") };
}

export async function writeFile(name, bytes, version) {
  const headers = version ? { "If-Match": version } : {};
  return (await request(addressOf(name), { method: "PUT", body: bytes, headers })).headers.get("ETag");
}

export const readDraft = async () => (await request("draft")).text();

export const keepDraft = (json) => request("draft", { method: "PUT", body: json });
