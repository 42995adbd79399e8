export function open(root) { root.append("rule"); return { show() {} }; }
