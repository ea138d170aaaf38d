// The scoreboard widget. It draws the `_view` and `_results` that widgets/scoreboard.py sends, and
// sends back the teacher's actions. Python judges the scores and keeps the file.

// Two numbers, such as "14 10", "14-10" or "14 to 10". A number pad's "+", "." and "/" work too.
const TYPED_SCORE = /^\s*(\d{1,3})\s*(?:[-–:,;.+/ ]|to)\s*(\d{1,3})\s*$/i;
const HOW_TO_TYPE = "Type player 1's points, a space and player 2's, like 14 10. Then press Enter.";
const HOW_TO_START = "Click the box, and type player 1's points, a space and player 2's, like 14 10. Then press Enter.";
const HOW_TO_CORRECT = "Correct this game and press Enter. To remove it, empty the box and press Enter. Esc cancels.";
const ANSWER_TIMEOUT = 10000; // milliseconds to wait for Python's answer
const DRAW_DELAY = 200; // milliseconds to wait after the last change before asking Python for new charts
const NO_ANSWER = "Python hasn't answered, so that isn't saved yet. Wait for any running cell to end.";

const LAYOUT = `
  <style>${SCOREBOARD_CSS}</style>
  <div class="warlab scoreboard" role="group" aria-label="Scoreboard">
    <div class="controls">
      <label for="entry">Next game</label>
      <input id="entry" type="text" placeholder="Click here, then type 14 10" autocomplete="off" aria-describedby="message">
      <button class="add">Add</button>
      <button class="undo">Undo</button>
      <button class="new-class">New class</button>
      <button class="print">Print score sheet</button>
    </div>
    <p id="message" role="status"></p>
    <div class="controls choices" role="group" aria-labelledby="message" tabindex="-1"></div>
    <ul class="marked" aria-label="Games to check"></ul>
    <div class="results"></div>
    <p class="empty">The charts appear with the first game.<br>
      You can also copy cells from a spreadsheet, and paste them into the box above.</p>
    <ul class="games" aria-label="Games that are counted"></ul>
  </div>`;

// The charts' grey text is dim on a projector in a dark theme. This rule goes outside the shadow root,
// where it can see JupyterLab's theme.
const DARK_THEME_STYLE = '<style>[data-jp-theme-light="false"] { --warlab-chart-filter: brightness(1.5) }</style>';

// Returns [player 1's points, player 2's], or undefined if the text isn't two numbers.
function parseScore(text) {
  return text.normalize("NFKC").match(TYPED_SCORE)?.slice(1).map(Number);
}

// Returns the HTML of one game in the list, with a text box in which its score can be corrected.
// For a game that isn't counted, it also gives the reason.
function gameItem({ score, problem, canCount }, index) {
  const name = `game ${index + 1}`;
  const box = `<span class="number" aria-hidden="true">Game ${index + 1}</span>
    <input type="text" value="${score.join("–")}" aria-label="Scores of ${name}" autocomplete="off">`;
  // Emptying the box also removes a game, so the Tab key skips the many small remove buttons.
  const rest = !problem
    ? `<button data-action="remove" tabindex="-1" aria-label="Remove ${name}" title="Remove ${name}">×</button>`
    : `<span class="problem"><b>Not counted.</b> ${escaped(problem)}</span>
      <button data-action="count" aria-label="Count it: ${name}" ${canCount ? "" : "hidden"}>Count it</button>
      <button data-action="remove" aria-label="Remove ${name}">Remove</button>`;
  return `<li data-index="${index}" class="${problem ? "controls" : ""}">${box}${rest}</li>`;
}

// Prints from a hidden frame, so that the sheet is printed without the notebook around it.
function printScoreSheet() {
  document.querySelector("iframe.warlab-score-sheet")?.remove();
  const frame = Object.assign(document.createElement("iframe"), {
    className: "warlab-score-sheet",
    srcdoc: `<!doctype html><title>Score sheet</title><body style="font: 12pt system-ui, sans-serif">${SCORE_SHEET}`,
    onload: () => frame.contentWindow.print(),
  });
  frame.style.cssText = "position: fixed; width: 0; height: 0; visibility: hidden";
  document.body.append(frame);
}

export default {
  render({ model, el }) {
    // Shift+Enter would run the cell again and lose a half-typed score, so here it acts as a plain Enter.
    const find = mount(el, "", LAYOUT, { mayRunCell: false });
    el.insertAdjacentHTML("beforeend", DARK_THEME_STYLE);
    const board = find(".scoreboard");
    const entry = find("#entry");
    const boxOf = (index) => find(`li[data-index="${index}"] input`);
    let games = []; // the games that the page now shows
    let isRelisting = false; // true while the list is being replaced, when "focusout" must be ignored
    let answerTimer, drawTimer;

    function showMessage(text, isError = false) {
      find("#message").textContent = text || HOW_TO_START;
      find("#message").classList.toggle("error", isError);
    }

    // Lists the games again, and keeps any correction that is being typed.
    function showGames(newGames) {
      const focused = find("li :focus");
      const index = focused?.closest("li").dataset.index;
      const isSameGame = focused && String(games[index].score) === String(newGames[index]?.score);
      games = newGames;
      const items = games.map(gameItem);
      isRelisting = true;
      find(".marked").innerHTML = items.filter((_, i) => games[i].problem).join("");
      find(".games").innerHTML = items.filter((_, i) => !games[i].problem).reverse().join("");
      isRelisting = false;
      if (isSameGame && focused.matches("input")) {
        boxOf(index).focus({ preventScroll: true });
        boxOf(index).value = focused.value;
        boxOf(index).setSelectionRange(focused.selectionStart, focused.selectionEnd);
      } else if (focused) {
        entry.focus({ preventScroll: true });
      }
    }

    function showView() {
      const view = model.get("_view");
      clearTimeout(answerTimer);
      clearTimeout(drawTimer);
      drawTimer = setTimeout(() => model.send({ action: "draw" }), DRAW_DELAY);
      if (JSON.stringify(view.games) !== JSON.stringify(games)) showGames(view.games);
      showMessage(view.message, view.isError);
      find(".undo").ariaDisabled = !view.canUndo;
      find(".new-class").ariaDisabled = !games.length;
      const labels = view.choices.length ? [...view.choices, "Cancel"] : [];
      find(".choices").innerHTML = labels.map((label) => `<button>${escaped(label)}</button>`).join("");
      // Focus the group of buttons, not the first button. Then Tab reaches the first choice, but pressing
      // Enter by accident chooses nothing.
      if (labels.length && entry.matches(":focus") && !entry.value) find(".choices").focus();
    }

    function showResults() {
      find(".results").innerHTML = model.get("_results");
      find(".empty").hidden = Boolean(model.get("_results"));
    }

    // The board grows as games are added. While it is in use, show as much of it as fits.
    function keepInView() {
      const focused = find(":focus");
      if (!focused) return;
      board.scrollIntoView({ block: "nearest" });
      focused.scrollIntoView({ block: "nearest" });
    }

    // Sends an action to Python, and returns the focus to the box for the next game.
    function send(action, details = {}) {
      clearTimeout(answerTimer);
      clearTimeout(drawTimer);
      answerTimer = setTimeout(() => showMessage(NO_ANSWER, true), ANSWER_TIMEOUT);
      entry.focus();
      model.send({ action, ...details });
    }

    function sendAboutGame(action, element, details = {}) {
      const index = Number(element.closest("li").dataset.index);
      send(action, { index, old: games[index].score, ...details });
    }

    function add() {
      const score = parseScore(entry.value);
      if (score) {
        entry.value = "";
        send("add", { score });
      } else if (entry.value.trim()) {
        showMessage(`That isn't two scores. ${HOW_TO_TYPE}`, true);
        entry.select();
      }
      entry.focus();
    }

    // Sends the correction in a game's box, if it has one. Returns false if the text is unreadable.
    function correct(box) {
      const text = box.value.trim();
      const score = parseScore(text);
      if (text === box.defaultValue) return true;
      if (text && !score) {
        showMessage(`That isn't two scores. ${HOW_TO_TYPE}`, true);
        return false;
      }
      box.value = box.defaultValue; // until Python has saved the correction
      sendAboutGame(score ? "correct" : "remove", box, score && { score });
      return true;
    }

    entry.onpaste = (event) => {
      event.preventDefault();
      send("paste", { text: event.clipboardData.getData("text/plain") });
    };
    // As in a terminal's history, Up goes from the entry box to the latest game, and then to older ones.
    board.onkeydown = (event) => {
      const box = event.target;
      if (!box.matches("input") || event.isComposing) return;
      const index = box === entry ? games.length : Number(box.closest("li").dataset.index);
      if (event.key === "Enter" && box === entry) add();
      else if (event.key === "Enter") correct(box) && entry.focus();
      else if (event.key === "Escape" && box !== entry) {
        box.value = box.defaultValue;
        entry.focus();
      } else if (event.key === "ArrowUp") boxOf(index - 1)?.focus();
      else if (event.key === "ArrowDown") (boxOf(index + 1) ?? entry).focus();
      else return;
      event.preventDefault();
    };
    board.addEventListener("focusin", ({ target }) => {
      if (!target.matches("li input")) return;
      target.select();
      showMessage(HOW_TO_CORRECT);
    });
    // Leaving a game's box saves a readable correction, and discards anything else.
    board.addEventListener("focusout", ({ target }) => {
      if (!target.matches("li input") || isRelisting) return;
      const score = parseScore(target.value);
      const index = Number(target.closest("li").dataset.index);
      const isChanged = score && target.value !== target.defaultValue;
      target.value = target.defaultValue;
      showMessage("");
      if (isChanged) model.send({ action: "correct", index, old: games[index].score, score });
    });
    board.onclick = (event) => {
      const button = event.target.closest("button");
      // Ignore the second click of a double click (its `detail` is 2). The list may have moved by then,
      // so it would act on another game.
      if (!button || event.detail > 1) return;
      if (button.dataset.action) sendAboutGame(button.dataset.action, button);
      else if (button.matches(".choices *")) send("choose", { label: button.textContent });
      else if (button.matches(".add")) add();
      else if (button.matches(".undo")) send("undo");
      else if (button.matches(".new-class")) send("new class");
      else printScoreSheet();
    };

    model.on("change:_view", showView);
    model.on("change:_results", showResults);
    find(".results").addEventListener("load", keepInView, true); // once a chart has its height
    showSnapshotOnRestart(model, el);
    showView();
    showResults();
  },
};
