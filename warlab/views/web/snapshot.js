// The browser's half of SnapshotSync, in widgets/base.py. It draws nothing.
// After a page reload, JupyterLab ignores Python's updates to outputs from before the reload.
// So this script writes each new snapshot into the notebook's model itself.

export default {
  initialize({ model }) {
    function updateNotebook() {
      const snapshot = JSON.parse(model.get("output"));
      const html = snapshot.data["text/html"];
      const firstTag = html.slice(0, html.indexOf(">")); // its class is unique to this widget
      // `context` is JupyterLab's open notebook. Other front ends, such as Colab, don't have it.
      for (const { outputs } of model.widget_manager?.context?.model?.cells ?? []) {
        for (let i = 0; i < (outputs?.length ?? 0); i++) {
          const old = String(outputs.get(i).data["text/html"]);
          if (old.startsWith(firstTag) && old !== html) outputs.set(i, { output_type: "display_data", ...snapshot });
        }
      }
    }
    model.on("change:output", updateNotebook);
    updateNotebook();
  },
};
