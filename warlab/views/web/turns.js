// The browser's half of widgets/turns.py. It draws nothing. It answers Python's requests for turns,
// and stops JupyterLab from taking the keys that are typed in the controls beside it.

const RETRY_DELAY = 3000; // milliseconds

export default {
  render({ model }) {
    const giveTurn = () => model.get("_turn") && model.send({ turn: model.get("_turn") });
    // Interrupt can make the kernel drop a message, so send it again if no new request follows.
    let timer;
    function answer() {
      giveTurn();
      clearTimeout(timer);
      timer = setTimeout(giveTurn, RETRY_DELAY);
    }
    model.on("change:_turn", answer);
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
