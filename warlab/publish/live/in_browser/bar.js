// The lines above JupyterLab, which tell a student what Python is doing and whether her work is kept.

export const SITE = new URL("../..", import.meta.url);
const STYLE = `
body { display: flex; flex-direction: column; height: 100vh; }
body > #main { position: relative !important; flex: 1; }
#warlab-bar { order: -1; z-index: 2000; font: 14px/1.4 system-ui, sans-serif; color: #1b1b22; }
#warlab-bar p { display: flex; gap: 12px; align-items: center; margin: 0; padding: 3px 12px; }
#warlab-bar span { flex: 1; padding: 3px 0; }
#warlab-bar .wait { background: #ffe9a8; }
#warlab-bar .good { background: #d3f0dc; }
#warlab-bar .news { background: #d6eaff; }
#warlab-bar .bad { background: #ffd2cc; font-weight: 600; }
#warlab-bar button { padding: 1px 10px; border: 1px solid #666; border-radius: 5px; cursor: pointer; }
#warlab-bar button { background: #fff; color: inherit; font: inherit; white-space: nowrap; }
@media print { #warlab-bar { display: none; } }`;

const bar = Object.assign(document.createElement("div"), { id: "warlab-bar", role: "status" });
document.head.append(Object.assign(document.createElement("style"), { textContent: STYLE }));
if (!document.body) await new Promise((done) => addEventListener("DOMContentLoaded", done));
document.body.prepend(bar);
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(bar);
const lines = new Map();

/** Show a line about this topic, in place of the last one. `buttons` is {label: action}. */
export function say(topic, kind, words, buttons = {}) {
  if (!lines.has(topic)) lines.set(topic, bar.appendChild(document.createElement("p")));
  const line = lines.get(topic);
  if (line.textContent !== words + Object.keys(buttons).join("")) {
    const made = (tag, textContent) => Object.assign(document.createElement(tag), { textContent });
    line.className = kind;
    line.replaceChildren(made("span", words), ...Object.keys(buttons).map((label) => made("button", label)));
  }
  for (const button of line.querySelectorAll("button")) button.onclick = buttons[button.textContent];
}

export function unsay(topic) {
  lines.get(topic)?.remove();
  lines.delete(topic);
}

export const isSaid = (topic) => lines.has(topic);
