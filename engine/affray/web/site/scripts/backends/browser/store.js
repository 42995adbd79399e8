// Saved files, in IndexedDB. Each is kept by its name, as { bytes, version }.

import { Changed, Refusal } from "../../refusals.js";
import { storageKey } from "../../site.js";
import { record } from "./record.js";

const FILES = "files";
/** @type {Promise<IDBDatabase> | null} */
let opening = null;

function database() {
  opening ??= new Promise((resolve, reject) => {
    const request = indexedDB.open(storageKey(FILES), 1);
    request.onupgradeneeded = () => request.result.createObjectStore(FILES);
    request.onerror = () => reject(request.error);
    request.onsuccess = () => {
      // As when the person clears the site's data.
      request.result.onclose = request.result.onversionchange = () => {
        request.result.close();
        opening = null;
      };
      resolve(request.result);
    };
  });
  return opening;
}

/**
 * `work` is given the store and returns a request. Resolves to that one's result, once all is committed.
 * @type {<T>(mode: IDBTransactionMode, work: (files: IDBObjectStore) => IDBRequest<T>) => Promise<T>}
 */
async function transact(mode, work) {
  try {
    const transaction = (await database()).transaction(FILES, mode, { durability: "strict" });
    const request = work(transaction.objectStore(FILES));
    return await new Promise((resolve, reject) => {
      transaction.oncomplete = () => resolve(request.result);
      transaction.onabort = () => reject(transaction.error);
    });
  } catch (thrown) {
    const error = thrown instanceof Error ? thrown : null;
    opening = null;
    const why = error?.name === "QuotaExceededError" ? "it has no room left" : (error?.message ?? "it gave no reason");
    throw new Refusal(`This browser cannot ${mode === "readonly" ? "read its saved files" : "save the file"}: ${why}`);
  }
}

export const fileNames = async () => (await transact("readonly", (files) => files.getAllKeys())).map(String);

/** @type {Backend["readFile"]} */
export const readFile = async (name) => (await transact("readonly", (files) => files.get(name))) ?? null;

/**
 * The check and the write are one transaction, so no other tab can come between them.
 * @type {Backend["writeFile"]}
 */
export async function writeFile(name, content, version) {
  const { fileBytes } = record.limits;
  const bytes = new Uint8Array(await new Blob([content]).arrayBuffer());
  if (bytes.length > fileBytes) throw new Refusal(`${name}: too large; the limit is ${fileBytes / 1e6} MB`);
  const file = { bytes, version: crypto.getRandomValues(new Uint32Array(4)).join("-") };
  /** @param {StoredFile | undefined} old */
  const isAsLastSeen = (old) => (old?.version ?? null) === (version ?? null);
  const old = await transact("readwrite", (files) => {
    const reading = files.get(name);
    reading.onsuccess = () => isAsLastSeen(reading.result) && files.put(file, name);
    return reading;
  });
  if (!isAsLastSeen(old)) throw new Changed(`${name} has been changed by another tab`);
  return file.version;
}
