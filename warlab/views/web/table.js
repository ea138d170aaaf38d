// What our widgets share: their keys, a home of their own on the page, and the card table.
// Python puts style.css, as CSS_TEXT, and this file in front of each of their scripts.

const EDGE = 12; // pixels of bare felt all round
const LINE = 28; // the height of a line of text
const BANNER = 270; // the width of the longest banner
const SHORT_BANNER = 230; // and the same on a short screen, in smaller letters
const SCORE = 110; // the width of the longest score
const SMALL = 0.56; // the scale of the smallest cards
const SMALLEST = 0.4; // and the same in a short notebook
const HEAD_START = 50; // milliseconds for a new round to be drawn, before its cards set off

function escaped(text) {
  return String(text).replace(/[&<>"']/g, (letter) => `&#${letter.charCodeAt(0)};`);
}

// JupyterLab takes keys for its own shortcuts unless told not to. We leave it Save and Run.
function keepKey(element, event, mayRunCell = true) {
  const saves = event.key.toLowerCase() === "s" && (event.ctrlKey || event.metaKey);
  const runs = event.key === "Enter" && event.shiftKey && mayRunCell;
  if (saves || runs) delete element.dataset.lmSuppressShortcuts;
  else element.dataset.lmSuppressShortcuts = "true";
}

// A shadow root keeps our styles, ids and dollar signs apart from the page's.
function mount(parent, art, html, { mayRunCell = true } = {}) {
  const host = parent.appendChild(document.createElement("div"));
  const root = host.attachShadow({ mode: "open" });
  root.innerHTML = `<style>${CSS_TEXT}</style><svg class="art" aria-hidden="true">${art}</svg>${html}`;
  host.dataset.lmSuppressShortcuts = "true";
  root.addEventListener("keydown", (event) => keepKey(host, event, mayRunCell));
  // A click in the margin of our own cell would leave the focus, and so all the keys, with us.
  function giveKeysBack(event) {
    if (!host.contains(event.target)) host.closest(".jp-Cell")?.focus({ preventScroll: true });
  }
  root.addEventListener("focusin", () => addEventListener("mousedown", giveKeysBack, true));
  root.addEventListener("focusout", () => removeEventListener("mousedown", giveKeysBack, true));
  root.addEventListener("keyup", (event) => {
    if (event.key !== "Tab") return;
    // The browser has scrolled to the control alone. Show as much of the table as fits with it.
    host.scrollIntoView({ block: "nearest" });
    event.target.scrollIntoView({ block: "nearest" });
  });
  return (selector) => root.querySelector(selector);
}

// Calls `draw` now, and again whenever the room changes, with the felt's width, the scale of its
// cards, and whether the screen is short. `size` is the scale that it has where there is room.
function whenResized(felt, draw, size = 1) {
  const whole = felt.closest(".warlab");
  const observer = new ResizeObserver(() => requestAnimationFrame(look));
  let pane = null; // the part of a notebook that scrolls, which is far shorter than the window
  let drawnFor = null;

  function followPane() {
    const found = felt.getRootNode().host.closest(".jp-WindowedPanel-outer");
    if (found === pane) return;
    if (pane) observer.unobserve(pane);
    if (found) observer.observe(found);
    pane = found;
  }

  function look() {
    followPane();
    const width = Math.max(220, felt.parentElement.clientWidth || 700);
    // A frame, as on Colab, grows to fit what is in it, so its height tells us nothing.
    const screen = window === window.top ? innerHeight : Infinity;
    const height = pane?.clientHeight || screen;
    if (drawnFor === String([width, height])) return;
    drawnFor = String([width, height]);

    const short = height < 480;
    const scale = Math.max(SMALL, size * Math.min(1, width / 400, screen / 620));
    whole.classList.toggle("short", short);
    draw(width, scale, short);
    // In a notebook, the two rows of cards shrink until the whole widget can be seen at once.
    const tooMuch = whole.offsetHeight + 1 - height;
    if (pane && tooMuch > 0) draw(width, Math.max(short ? SMALLEST : SMALL, scale - tooMuch / (2 * 140)), short);
  }
  observer.observe(felt.parentElement);
  look();
}

function textWidth(text, font) {
  const pen = document.createElement("canvas").getContext("2d");
  pen.font = `${font} system-ui, sans-serif`;
  return pen.measureText(text).width;
}

// Where things go, in the page's own pixels, so that text keeps its size however narrow the felt.
// From the top: a banner, player 1's name, a row of cards for each player, player 2's name.
function planTable(width, scale, names, short) {
  const room = width - 2 * EDGE;
  const nameWidths = names.map((name) => textWidth(name, "600 20px"));
  const longest = Math.max(...nameWidths) + EDGE;
  const roomy = longest + SCORE + (short ? SHORT_BANNER : BANNER) <= room; // so banners can share the names' lines
  const stacked = longest + SCORE > room; // so each score needs a line of its own
  const seatHeight = stacked ? 2 * LINE : LINE;
  const top = roomy ? 4 : LINE;
  const row1 = top + seatHeight + 6;
  const row2 = row1 + 140 * scale + 12;
  const bottom = row2 + 140 * scale;
  const seats = [top + 22, bottom + 26].map((y, i) => ({
    name: { x: EDGE, y, squeezeTo: nameWidths[i] > room ? room : 0 },
    score: stacked ? { x: EDGE, y: y + LINE } : { x: EDGE + longest, y },
  }));
  const banner = roomy ? `x="${width - EDGE}" text-anchor="end"` : `x="${EDGE}"`;
  return { width, scale, names, roomy, seats, banner, rows: [row1, row2], bottom, height: bottom + seatHeight + 10 };
}

function cardAt(id, x, y, scale = 1) {
  return `<use href="#${id}" transform="translate(${x} ${y}) scale(${scale})"/>`;
}

function emptyPlaces(plan, x) {
  const size = `width="${100 * plan.scale}" height="${140 * plan.scale}" rx="${9 * plan.scale}"`;
  return plan.rows.map((y) => `<rect x="${x}" y="${y}" ${size} opacity="0.1"/>`).join("");
}

// A card on the table, with a gold ring if it won. One that is `waiting` was tied in an earlier round.
function laidCard(plan, { id, name, player, x, won, waiting }) {
  const ring = '<rect class="glow" x="-2" y="-2" width="104" height="144" rx="11"/>';
  const style = `transform: ${placed({ x, y: plan.rows[player - 1], scale: plan.scale })}`;
  return `<g class="${waiting ? "waiting" : "laid"}" data-player="${player}" style="${style}">
    <title>${name}</title>${won ? ring : ""}<use href="#${id}"/></g>`;
}

function placed({ x, y, scale }) {
  return `translate(${x}px, ${y}px) scale(${scale})`;
}

function seat(plan, player, points, unit) {
  const { name, score } = plan.seats[player - 1];
  const squeeze = name.squeezeTo ? `textLength="${name.squeezeTo}" lengthAdjust="spacingAndGlyphs"` : "";
  return `<g class="player${player}">
    <text class="name" x="${name.x}" y="${name.y}" ${squeeze}>${escaped(plan.names[player - 1])}</text>
    <text class="score" x="${score.x}" y="${score.y}"><tspan>${points}</tspan> ${unit}${points === 1 ? "" : "s"}</text>
  </g>`;
}

// Where cards go that are won as points.
function scorePlace(plan, player) {
  const { x, y } = plan.seats[player - 1].score;
  return { x, y: y - 24, scale: 0.22 };
}

// Each card comes from `from(player)`. Then copies go to `to`, if anybody won them, and the cards
// stay to be read. Nothing waits for this: the next step simply draws over it.
function moveCards(scene, from, to, milliseconds) {
  if (matchMedia("(prefers-reduced-motion: reduce)").matches) return;
  const cards = [...scene.querySelectorAll(".laid")];
  const timing = { duration: 0.2 * milliseconds, easing: "ease-out", fill: "backwards" };
  cards.forEach((card, i) => {
    const start = { transform: placed(from(Number(card.dataset.player))), offset: 0 };
    const arrival = card.animate([start], { ...timing, delay: (0.15 * milliseconds * i) / cards.length });
    arrival.pause();
    setTimeout(() => arrival.play(), HEAD_START);
  });
  if (!to) return;
  setTimeout(() => {
    if (!cards[0].isConnected) return;
    for (const card of scene.querySelectorAll(".waiting, .laid")) {
      const copy = scene.appendChild(card.querySelector("use").cloneNode());
      copy.classList.add("taken");
      const path = { transform: [card.style.transform, placed(to)] };
      const flight = copy.animate(path, { duration: 0.4 * milliseconds, easing: "ease-in-out" });
      flight.onfinish = () => copy.remove();
    }
  }, 0.55 * milliseconds);
}
