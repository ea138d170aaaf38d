// The duel widget. It draws the `_view` that widgets/duel_widget.py sends, and sends back what the
// player types or clicks. Python applies the rules.

const CARD_SCALE = 0.66; // smaller than in a replay, to leave room for the player's hand
const ANSWER_TIMEOUT = 4000; // milliseconds to wait for Python's answer
const NO_ANSWER = "Python hasn't answered. Wait for any running cell to end, or else run this cell again.";

// Returns the card table's layout, with two more x positions: `left` for the cards of the last round, and
// `now` for those of the current round. On a short screen, each player's name and score go beside that
// player's row of cards, and there is no banner.
function duelLayout(width, scale, names, isShortScreen) {
  const layout = { ...tableLayout(width, scale, names, isShortScreen), left: EDGE, now: Math.min(0.5 * width + 14, 260) };
  const left = 2 * EDGE + SCORE_WIDTH;
  if (!isShortScreen || width < left + 300) return layout;
  const rows = [6, 14 + 140 * scale];
  const seats = rows.map((top, i) => {
    const y = top + 70 * scale - 5;
    const maxWidth = textWidth(names[i], "600 20px") > SCORE_WIDTH ? SCORE_WIDTH : 0;
    return { name: { x: EDGE, y, maxWidth }, score: { x: EDGE, y: y + LINE } };
  });
  return { ...layout, rows, seats, banner: "hidden", left, now: left + 100 * scale + 96, height: 280 * scale + 20 };
}

// The round just played is on the left, and the round to play now is on the right.
function duelTable(layout, view) {
  const last = view.last.map((card, i) => laidCard(layout, { ...card, player: i + 1, x: layout.left, won: view.winner === i + 1 }));
  const title = (text, x) => `<text x="${x + 100 * layout.scale + 8}" y="${layout.rows[1]}">${text}</text>`;
  return `${[1, 2].map((p) => seat(layout, p, view.score[p - 1], "point")).join("")}
    <text class="banner" ${layout.banner} y="25">${view.banner}</text>
    ${view.over ? "" : emptyPlaces(layout, layout.now) + title("Now", layout.now)}
    ${view.led ? cardAt(view.led, layout.now, layout.rows[1], layout.scale) : ""}
    ${title(view.lastTitle, layout.left)}${last.join("")}`;
}

// A card that has been played leaves a gap, so that the other cards keep their positions.
// The text box does all that these buttons do, so the Tab key skips them.
function handButton(card) {
  if (!card) return '<div class="gap"></div>';
  return `<button tabindex="-1" data-typed="${card.typed}" aria-label="${card.name}">
    <svg viewBox="0 0 100 140" aria-hidden="true">${cardAt(card.id, 0, 0)}</svg>
    <span>${card.caption}</span></button>`;
}

export default {
  render({ model, el }) {
    // Shift+Enter would run the cell again and wipe the game, so here it acts as a plain Enter.
    const find = mount(el, model.get("_art"), `
      <div class="warlab duel" role="group" aria-label="A duel">
        <div><svg class="felt" role="img"></svg></div>
        <div class="hand" role="group" aria-label="Your cards"></div>
        <div class="controls">
          <input id="typed" type="text" size="6" autocomplete="off">
          <button class="send">Play</button>
          <label for="typed"></label>
        </div>
        <p class="hint" role="alert"></p>
        <p class="sentence" role="status" tabindex="-1"></p>
      </div>`, { mayRunCell: false });
    let layout, timer;
    let played = model.get("_view").played;

    function show() {
      const view = model.get("_view");
      find(".felt").innerHTML = duelTable(layout, view);
      find(".felt").setAttribute("aria-label", view.standing);
      find(".sentence").textContent = view.sentence;
      find(".hint").textContent = view.hint;
      find("label").textContent = view.prompt;
      find(".hand").innerHTML = view.hand.map(handButton).join("");
      if (view.over && find(".controls :focus")) find(".sentence").focus({ preventScroll: true });
      find(".controls").hidden = find(".hand").hidden = view.over;
      if (view.played > played) {
        const from = (player) => ({ x: layout.now, y: layout.rows[player - 1], scale: layout.scale });
        moveCards(find(".felt"), from, view.winner && scorePlace(layout, view.winner), 1200);
      }
      played = view.played;
    }

    function send(typed) {
      clearTimeout(timer);
      timer = setTimeout(() => (find(".hint").textContent = NO_ANSWER), ANSWER_TIMEOUT);
      find("input").value = "";
      find("input").focus({ preventScroll: true });
      model.send({ typed });
    }

    find("input").onkeydown = (event) => {
      if (event.key === "Enter") send(find("input").value);
    };
    // Ignore the second click of a double click (its `detail` is 2), which would play another card.
    find(".send").onclick = (event) => event.detail < 2 && send(find("input").value);
    find(".hand").onclick = (event) => {
      const card = event.target.closest("button");
      if (card && event.detail < 2) send(card.dataset.typed);
    };
    find(".hand").onmousedown = (event) => event.preventDefault(); // the focus stays in the box
    model.on("change:_view", () => {
      clearTimeout(timer);
      show();
    });
    showSnapshotOnRestart(model, el);
    whenResized(find(".felt"), (width, scale, isShortScreen) => {
      layout = duelLayout(width, scale, model.get("_view").names, isShortScreen);
      find(".felt").setAttribute("viewBox", `0 0 ${width} ${layout.height}`);
      show();
    }, CARD_SCALE);
  },
};
