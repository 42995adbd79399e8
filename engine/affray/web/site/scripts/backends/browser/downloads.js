// Fetching what a worker is made from. It is done once, and every worker is handed the same parts.

import { sure } from "../../dom.js";
import { record } from "./record.js";

// A browser insists on these, and not every host gives them.
/** @type {Record<string, string>} */
const TYPES = { js: "text/javascript", wasm: "application/wasm" };

/**
 * Resolves to blobs by their files' names. `onProgress` is given bytes done and in all.
 * @type {(onProgress: (done: number, all: number) => void) => Promise<Record<string, Blob>>}
 */
export async function download(onProgress) {
  const { downloads } = record;
  // From the export's record, since a host that compresses a file does not say how long it really is.
  const all = Object.values(downloads).reduce((sum, size) => sum + size);
  let done = 0;
  /** @param {number} bytes */
  const count = (bytes) => {
    done += bytes;
    onProgress(Math.min(done, all), all);
  };
  count(0);
  const fetching = Object.keys(downloads).map(async (path) => [path.split("/").pop(), await fetched(path, count)]);
  return Object.fromEntries(await Promise.all(fetching));
}

/** @type {(path: string, count: (bytes: number) => void) => Promise<Blob>} */
async function fetched(path, count) {
  const pieces = [];
  try {
    // Ask whether it has changed, or a site that was published again could be a mixture of old and new.
    const response = await fetch(path, { cache: "no-cache" });
    if (!response.ok) throw new Error(`the host answered ${response.status}`);
    const reader = sure(response.body).getReader();
    for (let piece = await reader.read(); !piece.done; piece = await reader.read()) {
      pieces.push(piece.value);
      count(piece.value.length);
    }
  } catch (error) {
    throw new Error(
      `${path} could not be fetched (${error instanceof Error ? error.message : error}). Reload the page to try again.`,
    );
  }
  return new Blob(pieces, { type: TYPES[path.split(".").pop() ?? ""] });
}
