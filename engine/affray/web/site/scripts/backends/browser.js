// The backend of an exported site: Affray in web workers, and files in the browser's store. See api.d.ts.

import { download } from "./browser/downloads.js";
import { hireFirst } from "./browser/pool.js";

export { run } from "./browser/pool.js";
export { fileNames, readFile, writeFile } from "./browser/store.js";

const SHARE_THAT_IS_DOWNLOAD = 0.8;

/** @type {Backend["start"]} */
export async function start(onProgress) {
  if (typeof WebAssembly !== "object")
    throw new Error("This browser has WebAssembly turned off, or is too old to have it.");
  /** @param {number} bytes */
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const parts = await download((done, all) =>
    onProgress(`Fetching Affray: ${megabytes(done)} of ${megabytes(all)} MB`, (SHARE_THAT_IS_DOWNLOAD * done) / all),
  );
  await hireFirst(parts, (words, share = 0) =>
    onProgress(words, SHARE_THAT_IS_DOWNLOAD + (1 - SHARE_THAT_IS_DOWNLOAD) * share),
  );
}

// The browser's own storage is the only home that the draft has here.
export const revisions = () => null;

export const readWholeDraft = async () => null;

/** A page that is not served over HTTPS cannot ask. */
export const keepsForGood = async () => (await navigator.storage?.persist().catch(() => false)) ?? false;
