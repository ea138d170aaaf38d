// The browser's half of widgets/time_slices.py. It draws nothing. Whenever Python requests a time slice,
// this sends the message that starts it. It also stops JupyterLab from treating keys typed in the
// widget's dropdowns and text boxes as shortcuts.

const RETRY_DELAY = 3000; // milliseconds

export default {
  render({ model }) {
    const grantSlice = () => model.get("_requested") && model.send({ slice: model.get("_requested") });
    // Pressing Jupyter's Interrupt button can make the kernel drop a message. So if Python makes no new
    // request within RETRY_DELAY, send the message once more.
    let timer;
    function answer() {
      grantSlice();
      clearTimeout(timer);
      timer = setTimeout(grantSlice, RETRY_DELAY);
    }
    model.on("change:_requested", answer);
    answer();

    // Without this, an arrow key in a dropdown moves to another cell, and "dd" deletes this one.
    function onKey(event) {
      if (event.target.matches?.(".warlab-controls :is(select, input)")) suppressShortcuts(event.target, event);
    }
    addEventListener("keydown", onKey, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", onKey, true);
      model.send({ removed: true });
    };
  },
};
