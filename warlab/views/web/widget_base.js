// Helpers for every widget's script: adding the widget to the page, and keeping its key presses from
// JupyterLab. `script` in viewer.py puts this file at the start of each script, and defines WIDGETS_CSS
// as the text of widgets.css.

// Returns text that is safe to put into HTML.
function escaped(text) {
  return String(text).replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

// Stops JupyterLab from treating this key press as one of its shortcuts, except for Save (Ctrl+S)
// and, if `mayRunCell` is true, Run (Shift+Enter).
function suppressShortcuts(element, event, mayRunCell = true) {
  const saves = event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey);
  const runs = event.key === "Enter" && event.shiftKey && mayRunCell;
  // JupyterLab ignores shortcuts that are pressed inside an element with this data attribute.
  if (saves || runs) delete element.dataset.lmSuppressShortcuts;
  else element.dataset.lmSuppressShortcuts = "true";
}

// Puts `html` into `parent`, with `art`, the SVG definitions of its cards. Returns a function that
// finds an element in it by CSS selector. A shadow root keeps its styles and ids apart from the
// page's, and hides its dollar signs from MathJax.
function mount(parent, art, html, { mayRunCell = true } = {}) {
  const host = parent.appendChild(document.createElement("div"));
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<style>${WIDGETS_CSS}</style><svg class="art" aria-hidden="true">${art}</svg>${html}`;
  host.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => suppressShortcuts(host, event, mayRunCell));
  // JupyterLab leaves the focus in the widget after a click in the margin of the same cell, and its
  // shortcuts would then stay switched off. So a click outside the widget focuses the cell.
  function focusCell(event) {
    if (!host.contains(event.target)) host.closest(".jp-Cell")?.focus({ preventScroll: true });
  }
  root.addEventListener("focusin", () => addEventListener("mousedown", focusCell, true));
  root.addEventListener("focusout", () => removeEventListener("mousedown", focusCell, true));
  root.addEventListener("keyup", (event) => {
    if (event.key !== "Tab") return;
    // The browser scrolls only the focused control into view. Show as much of the widget as fits.
    host.scrollIntoView({ block: "nearest" });
    event.target.scrollIntoView({ block: "nearest" });
  });
  return (selector) => root.querySelector(selector);
}

// Marks a widget as disconnected when the kernel restarts, as Jupyter's own widgets mark
// themselves. The style in widgets/base.py then shows its snapshot in its place.
function showSnapshotOnRestart(model, el) {
  model.on("comm_live_update", () => el.classList.add("jupyter-widgets-disconnected"));
}
