// The green card table that the replay and the duel draw on: its layout, its cards and their motion.
// The table is an SVG element with the class "felt". At scale 1, a card is 100 by 140 pixels.

const EDGE = 12; // the margin inside the table, in pixels
const LINE = 28; // the height of a line of text
const BANNER_WIDTH = 270; // the width of the longest banner, such as "Round 1,000 of 2,000"
const SHORT_BANNER_WIDTH = 230; // the same in the smaller font used on a short screen
const SCORE_WIDTH = 110; // the width of the longest score
const MIN_SCALE = 0.56; // the smallest scale for cards
const MIN_SHORT_SCALE = 0.4; // the same on a short screen
const ANIMATION_DELAY = 50; // milliseconds for the browser to paint a new round before its cards move

// Calls `draw(width, scale, isShortScreen)` now, and again whenever the available space changes.
// It is given the table's width, the scale for its cards, and whether the screen is under 480 pixels high.
// `fullScale` is the cards' scale when there is plenty of space.
function whenResized(felt, draw, fullScale = 1) {
  const widget = felt.closest(".warlab");
  const observer = new ResizeObserver(() => requestAnimationFrame(redrawIfResized));
  let pane = null; // JupyterLab's scrolling notebook area, which is much shorter than the window
  let drawnFor = null; // the width and height at the last drawing

  // Watches the size of the scrolling area that the widget is now in, if it is in one.
  function observePane() {
    const found = felt.getRootNode().host.closest(".jp-WindowedPanel-outer");
    if (found === pane) return;
    if (pane) observer.unobserve(pane);
    if (found) observer.observe(found);
    pane = found;
  }

  function redrawIfResized() {
    observePane();
    const width = Math.max(220, felt.parentElement.clientWidth || 700);
    // An iframe, as on Colab, grows to fit its contents, so its height is no limit.
    const screen = window === window.top ? innerHeight : Infinity;
    const height = pane?.clientHeight || screen;
    if (drawnFor === String([width, height])) return;
    drawnFor = String([width, height]);

    const isShortScreen = height < 480;
    const scale = Math.max(MIN_SCALE, fullScale * Math.min(1, width / 400, screen / 620));
    widget.classList.toggle("short", isShortScreen);
    draw(width, scale, isShortScreen);
    // In a notebook, the two rows of cards shrink until the whole widget can be seen at once.
    const overflow = widget.offsetHeight + 1 - height;
    const smallest = isShortScreen ? MIN_SHORT_SCALE : MIN_SCALE;
    if (pane && overflow > 0) draw(width, Math.max(smallest, scale - overflow / (2 * 140)), isShortScreen);
  }
  observer.observe(felt.parentElement);
  redrawIfResized();
}

function textWidth(text, font) {
  const context = document.createElement("canvas").getContext("2d");
  context.font = `${font} system-ui, sans-serif`;
  return context.measureText(text).width;
}

// Returns where everything goes on the card table. From the top: a banner with the round's number,
// player 1's name and score, a row of cards for each player, and player 2's name and score.
// Positions are in CSS pixels, so text keeps its size on a narrow table. In the result, `seats` holds
// the positions of each player's name and score, `rows` the y of each row of cards, and `banner` the
// SVG attributes that place the banner. A name's `maxWidth` is 0 unless it must be narrowed to fit.
function tableLayout(width, scale, names, isShortScreen) {
  const usableWidth = width - 2 * EDGE;
  const nameWidths = names.map((name) => textWidth(name, "600 20px"));
  const longest = Math.max(...nameWidths) + EDGE;
  const bannerWidth = isShortScreen ? SHORT_BANNER_WIDTH : BANNER_WIDTH;
  const bannerFitsBesideNames = longest + SCORE_WIDTH + bannerWidth <= usableWidth;
  const scoreBelowName = longest + SCORE_WIDTH > usableWidth;
  const seatHeight = scoreBelowName ? 2 * LINE : LINE;
  const top = bannerFitsBesideNames ? 4 : LINE;
  const row1 = top + seatHeight + 6;
  const row2 = row1 + 140 * scale + 12;
  const bottom = row2 + 140 * scale;
  const seats = [top + 22, bottom + 26].map((y, i) => ({
    name: { x: EDGE, y, maxWidth: nameWidths[i] > usableWidth ? usableWidth : 0 },
    score: scoreBelowName ? { x: EDGE, y: y + LINE } : { x: EDGE + longest, y },
  }));
  const banner = bannerFitsBesideNames ? `x="${width - EDGE}" text-anchor="end"` : `x="${EDGE}"`;
  const height = bottom + seatHeight + 10;
  return { width, height, scale, names, bannerFitsBesideNames, seats, banner, rows: [row1, row2], bottom };
}

function cardAt(id, x, y, scale = 1) {
  return `<use href="#${id}" transform="translate(${x} ${y}) scale(${scale})"/>`;
}

// Faint rectangles that show where the next two cards will go.
function emptyPlaces(layout, x) {
  const size = `width="${100 * layout.scale}" height="${140 * layout.scale}" rx="${9 * layout.scale}"`;
  return layout.rows.map((y) => `<rect x="${x}" y="${y}" ${size} opacity="0.1"/>`).join("");
}

// A card on the table, with a gold ring if it won. One that is `waiting` was tied in an earlier round.
function laidCard(layout, { id, name, player, x, won, waiting }) {
  const ring = '<rect class="glow" x="-2" y="-2" width="104" height="144" rx="11"/>';
  const style = `transform: ${cssTransform({ x, y: layout.rows[player - 1], scale: layout.scale })}`;
  return `<g class="${waiting ? "waiting" : "laid"}" data-player="${player}" style="${style}">
    <title>${name}</title>${won ? ring : ""}<use href="#${id}"/></g>`;
}

function cssTransform({ x, y, scale }) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

// A player's name and score.
function seat(layout, player, points, unit) {
  const { name, score } = layout.seats[player - 1];
  const squeeze = name.maxWidth ? `textLength="${name.maxWidth}" lengthAdjust="spacingAndGlyphs"` : "";
  return `<g class="player${player}">
    <text class="name" x="${name.x}" y="${name.y}" ${squeeze}>${escaped(layout.names[player - 1])}</text>
    <text class="score" x="${score.x}" y="${score.y}"><tspan>${points}</tspan> ${unit}${points === 1 ? "" : "s"}</text>
  </g>`;
}

// In a game scored by points, the cards of a round fly to the winner's score. Returns that position.
function scorePlace(layout, player) {
  const { x, y } = layout.seats[player - 1].score;
  return { x, y: y - 24, scale: 0.22 };
}

// Animates a round. Each card slides in from the position `from(player)`. If the round has a winner,
// copies of the cards then fly to the position `to`, while the originals stay on the table to be read.
// Nothing waits for the animation: the next step draws over it.
function moveCards(scene, from, to, milliseconds) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const cards = [...scene.querySelectorAll(".laid")];
  const timing = { duration: 0.2 * milliseconds, easing: "ease-out", fill: "backwards" };
  cards.forEach((card, i) => {
    // With only a starting keyframe, the animation ends where the card has been drawn.
    const start = { transform: cssTransform(from(Number(card.dataset.player))), offset: 0 };
    const arrival = card.animate([start], { ...timing, delay: (0.15 * milliseconds * i) / cards.length });
    arrival.pause();
    setTimeout(() => arrival.play(), ANIMATION_DELAY);
  });
  if (!to) return;
  setTimeout(() => {
    if (!cards[0].isConnected) return; // another round has been drawn since
    for (const card of scene.querySelectorAll(".waiting, .laid")) {
      const copy = scene.appendChild(card.querySelector("use").cloneNode());
      copy.classList.add("taken");
      const path = { transform: [card.style.transform, cssTransform(to)] };
      const flight = copy.animate(path, { duration: 0.4 * milliseconds, easing: "ease-in-out" });
      flight.onfinish = () => copy.remove();
    }
  }, 0.55 * milliseconds);
}
