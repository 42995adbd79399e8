// Where jobs run and files are kept: the local server, or this browser alone. See backends/api.d.ts.

import { isLocal } from "./site.js";

export { isLocal, site, storageKey } from "./site.js";

/** @type {Backend} */
export const backend = await (isLocal ? import("./backends/local.js") : import("./backends/browser.js"));
