// Rolls and cards that are typed faster than the fight takes them.

/**
 * Entries that are added are sent in order, one at a time. Once one is refused, or
 * the fight asks for something else, the rest may be meant for other rolls, so they are handed back unsent.
 * @param {object} table
 * @param {() => Promise<boolean>} table.isWanted Whether the fight asks for a roll, once nothing else is on its way.
 * @param {(text: string) => Promise<boolean>} table.send Resolves to whether it was accepted.
 * @param {(unused: string[]) => void} table.handBack Any that was refused comes first.
 */
export function rollQueue({ isWanted, send, handBack }) {
  /** @type {string[]} */
  const waiting = [];
  /** @param {string} text */
  async function add(text) {
    waiting.push(text);
    if (waiting.length > 1) return;
    try {
      while (waiting.length && (await isWanted()) && (await send(waiting[0]))) waiting.shift();
    } finally {
      const unused = waiting.splice(0).filter((each) => each.trim());
      if (unused.length) handBack(unused);
    }
  }
  /** Whether any wait behind the one that is being sent. */
  const hasMore = () => waiting.length > 1;
  return { add, hasMore };
}
