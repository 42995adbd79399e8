// The workers, and which job each has. One that is idle is kept warm. One whose job is given up is ended.

import { Stopped } from "../../refusals.js";
import { record } from "./record.js";

/**
 * @typedef {{ text: string, onProgress: RunOptions["onProgress"], mayBeLong: boolean, finish: (reply: JobReply) => void }} Job
 * @typedef {{ thread: Worker, isReady: boolean, job: Job | null, timer?: number }} Hired
 */

// A quick job is over sooner than another worker could start.
const MILLISECONDS_WORTH_WAITING = 500;

/** @type {Set<Hired>} */
const workers = new Set();
/** @type {Job[]} */
const waiting = [];
/** @type {WorkerParts["parts"]} */
let parts;
/** @type {WorkerParts["addresses"]} */
let addresses;

/**
 * Resolves once the first worker can take a job.
 * @type {(downloaded: WorkerParts["parts"], onProgress: OnStarting) => Promise<void>}
 */
export async function hireFirst(downloaded, onProgress) {
  parts = downloaded;
  addresses = Object.fromEntries(Object.entries(parts).map(([name, blob]) => [name, URL.createObjectURL(blob)]));
  await new Promise((resolve, reject) =>
    hire({ onProgress, onReady: () => resolve(null), onFailure: (why) => reject(new Error(why)) }),
  );
}

/** @type {Backend["run"]} */
export function run(request, { onProgress, signal }) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(new Stopped());
    const text = JSON.stringify(request);
    if (text.length > record.limits.requestBytes)
      return resolve({ error: `Too large; the limit is ${record.limits.requestBytes / 1e6} MB.` });
    const job = { text, onProgress, mayBeLong: Boolean(signal), finish };
    /** @param {JobReply} reply */
    function finish(reply) {
      signal?.removeEventListener("abort", stop);
      resolve(reply);
    }
    function stop() {
      reject(new Stopped());
      if (waiting.includes(job)) waiting.splice(waiting.indexOf(job), 1);
      for (const worker of workers) if (worker.job === job) replace(worker);
    }
    signal?.addEventListener("abort", stop, { once: true });
    waiting.push(job);
    assign();
  });
}

function assign() {
  for (const worker of workers) {
    const job = worker.isReady && !worker.job && waiting.shift();
    if (!job) continue;
    worker.job = job;
    worker.thread.postMessage(job.text);
    watch(worker);
    // A spare takes the quick jobs meanwhile, and is ready if this one is stopped.
    setTimeout(
      () => worker.job === job && (job.mayBeLong || waiting.length) && keepOneFree(),
      MILLISECONDS_WORTH_WAITING,
    );
  }
  if (!waiting.length) return;
  const [first] = waiting;
  if (workers.size) setTimeout(() => waiting.includes(first) && keepOneFree(), MILLISECONDS_WORTH_WAITING);
  else hire();
}

function keepOneFree() {
  if (workers.size < record.limits.jobs && [...workers].every((worker) => worker.job)) hire();
}

/** @param {{ onProgress?: OnStarting, onReady?: () => void, onFailure?: (why: string) => void }} listeners */
function hire({ onProgress = () => {}, onReady = () => {}, onFailure = refuseWaiting } = {}) {
  // Made from a blob, a worker is bound by the page's Content-Security-Policy. Made from the host's file, it is not.
  const thread = new Worker(addresses["worker.js"], { type: "module" });
  /** @type {Hired} */
  const worker = { thread, isReady: false, job: null };
  workers.add(worker);
  /** @param {string} why */
  const died = (why) => {
    if (worker.isReady) return replace(worker, `the worker that was running the rules died (${why})`);
    end(worker);
    onFailure(`Python would not start in this browser (${why}). Reload the page to try again.`);
  };
  thread.onerror = (event) => {
    event.preventDefault();
    died(event.message ?? "its script would not load");
  };
  thread.onmessage = ({ data }) => {
    if (data.starting) onProgress(data.starting[0], data.starting[1]);
    else if (data.reply) hear(worker, JSON.parse(data.reply));
    else if (data.ready) {
      worker.isReady = true;
      onReady();
      assign();
    } else died(data.died);
  };
  thread.postMessage({ folder: new URL("python/", location.href).href, parts, addresses, info: record.pyodide });
}

/**
 * While there is any other worker, the jobs can wait for that one.
 * @param {string} error
 */
function refuseWaiting(error) {
  if (!workers.size) for (const job of waiting.splice(0)) job.finish({ error });
}

/** @type {(worker: Hired, message: JobReply | { progress: Progress }) => void} */
function hear(worker, message) {
  const { job } = worker;
  if ("progress" in message) {
    watch(worker);
    job?.onProgress(message.progress);
  } else {
    clearTimeout(worker.timer);
    worker.job = null;
    job?.finish(message);
    assign();
  }
}

/** @param {Hired} worker */
function watch(worker) {
  clearTimeout(worker.timer);
  worker.timer = setTimeout(() => replace(worker, record.stuck), record.limits.silentSeconds * 1000);
}

/**
 * `error` is what its job is told, unless the person stopped that.
 * @type {(worker: Hired, error?: string) => void}
 */
function replace(worker, error) {
  if (error) worker.job?.finish({ error });
  end(worker);
  if (worker.job) keepOneFree();
  assign();
}

/** @param {Hired} worker */
function end(worker) {
  clearTimeout(worker.timer);
  worker.thread.onmessage = worker.thread.onerror = null;
  worker.thread.terminate();
  workers.delete(worker);
}
