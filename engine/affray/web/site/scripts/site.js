// Which way the workbench is being run, as the server or the export says.

/** @type {{ backend: "local" | "browser", home?: string, folder?: string, [more: string]: unknown }} */
export const site = await (await fetch("site.json")).json();
export const isLocal = site.backend === "local";

/**
 * Sites that share an origin, and folders that share a port, each keep their own things.
 * @param {string} name
 */
export const storageKey = (name) => `affray:${site.home ?? new URL(".", location.href).pathname}:${name}`;
