// Where jobs run and files are kept: the local server, or this browser alone.
//
// Each backend exports:
//   start(onProgress)                      resolves once it can take a job
//   run(request, { onProgress, signal })   resolves to the job's last message
//   fileNames(), readFile(name)            the latter gives { bytes, version }, or null
//   writeFile(name, bytes, version)        gives the new version, or throws Changed. Null: a new file
//   readDraft(), keepDraft(json)           a second home for the work in progress, if it has one

import { site } from "./site.js";

export { isLocal, site, storageKey } from "./site.js";
export const backend = await import(`./backends/${site.backend}.js`);
