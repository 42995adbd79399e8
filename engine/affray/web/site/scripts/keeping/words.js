// What to tell the person when a store has failed.

/** @typedef {{ trouble: Error | null, hasAll: boolean }} Home */

/**
 * Null if all is well. Nothing is called kept until a store has said that it has it.
 * @param {Home} browser
 * @param {Home | null} server
 * @param {string} port This page's, since a browser keeps what it knows by port.
 */
export function warningFor(browser, server, port) {
  if (!browser.trouble && !server?.trouble) return null;
  const isFull = browser.trouble?.name === "QuotaExceededError";
  const ofBrowser = isFull
    ? "This browser has no room left. Discarding some Earlier work makes room."
    : "This browser's storage is blocked.";
  const ofServer = server?.trouble?.message.replace(/\.?$/, ".");
  if (server && !server.trouble) return `${ofBrowser} Your work has only the folder to go to.`;
  if (!browser.trouble) {
    if (server?.hasAll) return `${ofServer} What you type from now on will not reach the folder.`;
    return `${ofServer} Your latest work is not in the folder. Only this browser has it, and only on this port: download it, or start again with \`affray web --port ${port}\`.`;
  }
  return `${[ofServer, ofBrowser].filter(Boolean).join(" ")} Your latest work is not being kept. Download it before you close this tab.`;
}
