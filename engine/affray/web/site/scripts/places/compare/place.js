export function open(root) { root.append("compare"); return { show() {} }; }
