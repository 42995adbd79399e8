// The backend of an exported site: Affray in web workers, and files in the browser's store. See backend.js.

import { download } from "./browser/downloads.js";
import { hireFirst } from "./browser/pool.js";

export { run } from "./browser/pool.js";
export { fileNames, readFile, writeFile } from "./browser/store.js";

const SHARE_THAT_IS_DOWNLOAD = 0.8;

export async function start(onProgress) {
  if (typeof WebAssembly !== "object")
    throw new Error("This browser has WebAssembly turned off, or is too old to have it.");
  const megabytes = (bytes) => (bytes / 1e6).toFixed(1);
  const parts = await download((done, all) =>
    onProgress(`Fetching Affray: ${megabytes(done)} of ${megabytes(all)} MB`, (SHARE_THAT_IS_DOWNLOAD * done) / all),
  );
  await hireFirst(parts, (words, share) =>
    onProgress(words, SHARE_THAT_IS_DOWNLOAD + (1 - SHARE_THAT_IS_DOWNLOAD) * share),
  );
}

// The browser's own storage is the only home that the draft has here.
export const readDraft = async () => null;

export function keepDraft() {}
