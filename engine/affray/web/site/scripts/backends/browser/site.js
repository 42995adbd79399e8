// What the export recorded about this site.

// Not imported outright: backend.js waits for this backend to load, so the two would wait for each other.
export const frame = () => import("../../backend.js");
