export function open(root) { root.append("encounter"); return { show() {} }; }
