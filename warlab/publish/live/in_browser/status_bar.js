// The coloured lines above JupyterLab. They tell the student what Python is doing, whether the
// work is being saved, and which lessons have changed.

const STYLE = `
body { display: flex; flex-direction: column; height: 100vh; }
body > #main { position: relative !important; flex: 1; }
#warlab-bar { order: -1; z-index: 2000; font: 14px/1.4 system-ui, sans-serif; color: #1b1b22; }
#warlab-bar p { display: flex; gap: 12px; align-items: center; margin: 0; padding: 3px 12px; }
#warlab-bar span { flex: 1; padding: 3px 0; }
#warlab-bar .wait { background: #ffe9a8; }
#warlab-bar .good { background: #d3f0dc; }
#warlab-bar .info { background: #d6eaff; }
#warlab-bar .bad { background: #ffd2cc; font-weight: 600; }
#warlab-bar button { padding: 1px 10px; border: 1px solid #666; border-radius: 5px; cursor: pointer; }
#warlab-bar button { background: #fff; color: inherit; font: inherit; white-space: nowrap; }
@media print { #warlab-bar { display: none; } }`;

const element = (tag, properties) => Object.assign(document.createElement(tag), properties);

const bar = element("div", { id: "warlab-bar", role: "status" });
document.head.append(element("style", { textContent: STYLE }));
if (!document.body) await new Promise((resolve) => addEventListener("DOMContentLoaded", resolve));
document.body.prepend(bar);
// JupyterLab lays out its panels again only when it thinks that the window was resized.
new ResizeObserver(() => dispatchEvent(new Event("resize"))).observe(bar);

const lines = new Map(); // the <p> that is showing for each topic

/**
 * Show a message, in place of any earlier one on the same topic.
 * `kind` is "good", "wait", "info" or "bad", and sets the colour. `buttons` is {label: onClick}.
 */
export function showMessage(topic, kind, text, buttons = {}) {
  if (!lines.has(topic)) lines.set(topic, bar.appendChild(element("p")));
  const line = lines.get(topic);
  const labels = Object.keys(buttons);
  // Redrawing an unchanged line would take the focus from its button, and make a screen reader
  // repeat it.
  if (line.textContent !== text + labels.join("")) {
    line.className = kind;
    line.replaceChildren(
      element("span", { textContent: text }),
      ...labels.map((label) => element("button", { textContent: label })),
    );
  }
  for (const button of line.querySelectorAll("button")) button.onclick = buttons[button.textContent];
}

export function hideMessage(topic) {
  lines.get(topic)?.remove();
  lines.delete(topic);
}

export const isShowing = (topic) => lines.has(topic);
