// Which way the workbench is being run, as the server or the export says.

export const site = await (await fetch("site.json")).json();
export const isLocal = site.backend === "local";

/** Sites that share an origin, and folders that share a port, each keep their own things. */
export const storageKey = (name) => `affray:${site.home ?? new URL(".", location).pathname}:${name}`;
