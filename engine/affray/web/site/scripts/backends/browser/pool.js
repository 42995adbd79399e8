// The workers, and which job each has. One that is idle is kept warm. One whose job is given up is ended.

import { Stopped } from "../../refusals.js";
import { site } from "../../site.js";

// A quick job is over sooner than another worker could start.
const MILLISECONDS_WORTH_WAITING = 500;

const workers = new Set();
const waiting = [];
let parts, addresses;

/** Resolves once the first worker can take a job. */
export async function hireFirst(downloaded, onProgress) {
  parts = downloaded;
  addresses = Object.fromEntries(Object.entries(parts).map(([name, blob]) => [name, URL.createObjectURL(blob)]));
  await new Promise((resolve, reject) =>
    hire({ onProgress, onReady: resolve, onFailure: (why) => reject(new Error(why)) }),
  );
}

export function run(request, { onProgress, signal }) {
  return new Promise((resolve, reject) => {
    if (signal?.aborted) return reject(new Stopped());
    const text = JSON.stringify(request);
    if (text.length > site.limits.requestBytes)
      return resolve({ error: `Too large; the limit is ${site.limits.requestBytes / 1e6} MB.` });
    const job = { text, onProgress, mayBeLong: Boolean(signal), finish };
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
    if (!worker.isReady || worker.job || !waiting.length) continue;
    const job = (worker.job = waiting.shift());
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
  if (workers.size < site.limits.jobs && [...workers].every((worker) => worker.job)) hire();
}

function hire({ onProgress = () => {}, onReady = () => {}, onFailure = refuseWaiting } = {}) {
  // Made from a blob, a worker is bound by the page's Content-Security-Policy. Made from the host's file, it is not.
  const thread = new Worker(addresses["worker.js"], { type: "module" });
  const worker = { thread, isReady: false, job: null, timer: null };
  workers.add(worker);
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
    if (data.starting) onProgress(...data.starting);
    else if (data.reply) hear(worker, JSON.parse(data.reply));
    else if (data.ready) {
      worker.isReady = true;
      onReady();
      assign();
    } else died(data.died);
  };
  thread.postMessage({ folder: new URL("python/", location.href).href, parts, addresses, info: site.pyodide });
}

/** While there is any other worker, the jobs can wait for that one. */
function refuseWaiting(error) {
  if (!workers.size) for (const job of waiting.splice(0)) job.finish({ error });
}

function hear(worker, message) {
  const { job } = worker;
  if (message.progress) {
    watch(worker);
    job.onProgress(message.progress);
  } else {
    clearTimeout(worker.timer);
    worker.job = null;
    job.finish(message);
    assign();
  }
}

function watch(worker) {
  clearTimeout(worker.timer);
  worker.timer = setTimeout(() => replace(worker, site.stuck), site.limits.silentSeconds * 1000);
}

/** `error` is what its job is told, unless the person stopped that. */
function replace(worker, error) {
  if (error) worker.job?.finish({ error });
  end(worker);
  if (worker.job) keepOneFree();
  assign();
}

function end(worker) {
  clearTimeout(worker.timer);
  worker.thread.onmessage = worker.thread.onerror = null;
  worker.thread.terminate();
  workers.delete(worker);
}
