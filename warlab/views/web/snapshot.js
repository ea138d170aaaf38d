// Draws nothing. Once the page has been reloaded, JupyterLab ignores Python's updates to the outputs
// that were made before. So here a widget's still is put into the notebook by hand.

export default {
  initialize({ model }) {
    function renew() {
      const still = JSON.parse(model.get("output"));
      const html = still.data["text/html"];
      const firstTag = html.slice(0, html.indexOf(">")); // which holds the widget's own name
      // Other notebooks, such as Colab, have no `context`.
      for (const { outputs } of model.widget_manager?.context?.model?.cells ?? []) {
        for (let i = 0; i < (outputs?.length ?? 0); i++) {
          const old = String(outputs.get(i).data["text/html"]);
          if (old.startsWith(firstTag) && old !== html) outputs.set(i, { output_type: "display_data", ...still });
        }
      }
    }
    model.on("change:output", renew);
    renew();
  },
};
