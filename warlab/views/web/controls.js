// Draws nothing. It gives Python its turns, and keeps our dropdowns' keys away from JupyterLab.

const PATIENCE = 3000; // milliseconds

export default {
  render({ model }) {
    const giveTurn = () => model.get("_turn") && model.send({ turn: model.get("_turn") });
    // Interrupt can swallow a turn before it begins, so the last one is given a second time.
    let timer;
    function answer() {
      giveTurn();
      clearTimeout(timer);
      timer = setTimeout(giveTurn, PATIENCE);
    }
    model.on("change:_turn", answer);
    answer();

    // Without this, an arrow key in a dropdown moves to another cell, and "dd" deletes this one.
    const onKey = (event) => event.target.matches?.(".warlab-controls :is(select, input)") && keepKey(event.target, event);
    addEventListener("keydown", onKey, true);
    return () => {
      clearTimeout(timer);
      removeEventListener("keydown", onKey, true);
      model.send({ gone: true });
    };
  },
};
