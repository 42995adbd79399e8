export function open(root) { root.append("fight"); return { show() {} }; }
