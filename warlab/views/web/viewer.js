// The replay viewer, which steps through a game in a notebook or on a saved page. It needs no kernel:
// `viewer_data` in viewer.py provides every card and sentence, and describes the format.

const MAX_POINTS = 800; // the most points plotted for a line of the chart
const STEP_TIME = 1200; // milliseconds for the cards to move
const QUICK_STEP_TIME = 300; // the same, when Play runs through a long game
const SYNC_DELAY = 100; // milliseconds to wait after the last move before asking Python to update the snapshot

// Returns the layout. From left to right: the piles, the cards laid, and the chart. On a narrow screen
// the chart goes below them, unless the screen is also short: then it is hidden to keep the controls in view.
function viewerLayout(game, width, scale, isShortScreen) {
  const layout = tableLayout(width, scale, game.names, isShortScreen);
  const pileWidth = Math.min(200 * scale, (game.piles ? 0.36 : 0.22) * width);
  const left = EDGE + pileWidth + 14;
  const windY = layout.bannerFitsBesideNames ? layout.seats[1].name.y : layout.height + 12;
  let height = layout.height + (game.winds && !layout.bannerFitsBesideNames ? LINE - 4 : 0);
  let right = width - EDGE;
  let chart = { left: EDGE + 26, right, top: height + 20, bottom: height + 76 };
  if (width >= Math.max(440, isShortScreen ? 0 : 640 * scale) || (game.unit === "point" && width >= 520)) {
    right = game.unit === "point" ? left + (game.tiesWait ? 190 : 130) * scale : 0.72 * width - 20;
    chart = { ...chart, left: right + 40, top: layout.rows[0] + 30, bottom: layout.bottom - 22 };
  } else if (!isShortScreen) {
    height = chart.bottom + 28;
  }
  return { ...layout, height, pileWidth, pileScale: 0.6 * scale, left, right, windY, chart };
}

// Decodes the cards laid in a round. Each code is 4 * cardIndex + (faceUp ? 2 : 0) + (player - 1).
function cardsOf(game, round) {
  return round.table.map((code, i) => {
    const card = game.cards[code >> 2];
    const faceUp = Boolean(code & 2);
    const won = i === round.decidingCard;
    const tag = round.snap && won ? "Snap!" : card.tag;
    return { id: faceUp ? card.id : game.back, name: card.name, player: (code & 1) + 1, faceUp, won, tag };
  });
}

// Draws the cards of a round, after any tied cards that are still waiting for a winner.
function tableCards(game, layout, number) {
  const laid = cardsOf(game, game.rounds[number]);
  for (let n = number - 1; game.tiesWait && n > 0 && !game.rounds[n].winner; n--) {
    laid.unshift(...cardsOf(game, game.rounds[n]).map((card) => ({ ...card, waiting: true })));
  }
  // In War, each player's cards go from left to right along that player's own row. Egyptian War has one
  // shared pile, so each card goes to the right of the one before it, whichever player laid that.
  const nextX = [0, 0, 0]; // for the shared pile, player 1's row and player 2's row
  for (const card of laid) {
    const row = game.onePile ? 0 : card.player;
    card.x = nextX[row];
    nextX[row] += (card.faceUp ? 106 : 18) * layout.scale;
  }
  const spareWidth = layout.right - layout.left - 100 * layout.scale;
  // If the cards don't all fit, move them closer together so that they overlap.
  const squeeze = Math.min(1, spareWidth / Math.max(1, ...laid.map((card) => card.x)));
  for (const card of laid) card.x = layout.left + card.x * squeeze;
  return laid.map((card) => laidCard(layout, card)).join("") + tags(layout, laid);
}

// Draws the labels on cards in Egyptian War, such as "pay 3" and "Snap!". They go on top of all the
// cards, and a label that would cover another moves up a level.
function tags(layout, laid) {
  const [width, height] = [52, 22];
  const levels = Math.floor((100 * layout.scale) / height);
  // For each player and each level, the x at which the last label on that level ends.
  const labelEnds = [Array(levels).fill(0), Array(levels).fill(0)];
  return laid.filter((card) => card.tag).map(({ player, x, tag }) => {
    const ends = labelEnds[player - 1];
    // Use the lowest level that is free at x. If none is, use the one whose last label ends soonest.
    const level = ends.findIndex((end) => end <= Math.max(x, Math.min(...ends)));
    const left = Math.max(x, ends[level]);
    const y = layout.rows[player - 1] + 140 * layout.scale - (level + 1) * height;
    ends[level] = left + width;
    return `<g class="tag"><rect x="${left}" y="${y}" width="${width - 2}" height="${height - 2}" rx="7"/>
      <text x="${left + width / 2 - 1}" y="${y + 15}" text-anchor="middle">${tag}</text></g>`;
  }).join("");
}

function pilePlace(layout, player) {
  return { x: EDGE, y: layout.rows[player - 1] + 70 * (layout.scale - layout.pileScale), scale: layout.pileScale };
}

// Draws a player's pile face up, with its top card on the left. This is for games with few cards.
// It uses two rows if the cards would overlap so much in one row that their ranks were hidden.
function faceUpPile(game, layout, cards, player) {
  const { x, y, scale } = pilePlace(layout, player);
  const spareWidth = layout.pileWidth - 100 * scale;
  const perRow = 24 * scale * (cards.length - 1) > spareWidth ? Math.ceil(cards.length / 2) : cards.length;
  const step = Math.min(104 * scale, spareWidth / Math.max(1, perRow - 1));
  const top = perRow < cards.length ? layout.rows[player - 1] : y;
  return cards.map((card, i) => {
    const down = i < perRow ? 0 : 140 * (layout.scale - scale);
    return cardAt(game.cards[card].id, x + (i % perRow) * step, top + down, scale);
  }).join("");
}

// Draws a player's pile after a round. A face-down pile is wider the more cards it holds.
function pile(game, layout, number, player) {
  if (game.piles) return faceUpPile(game, layout, game.piles[number][player - 1], player);
  const held = game.unit === "point" ? game.rounds.length - 1 - number : game.rounds[number].score[player - 1];
  if (!held) return "";
  // Only an edge of each lower card shows, so draw those as plain rectangles, which is much quicker.
  const { x, y, scale } = pilePlace(layout, player);
  const most = game.unit === "point" ? game.size / 2 : game.size;
  const width = ((layout.pileWidth - 100 * scale) * (held - 1)) / most;
  const under = Math.min(held - 1, Math.ceil(width / 2.6));
  const size = `y="${y + scale}" width="${98 * scale}" height="${138 * scale}" rx="${9 * scale}"`;
  const edges = Array.from({ length: under }, (_, i) => `<rect class="edge" x="${x + (i * width) / under}" ${size}/>`);
  return edges.join("") + cardAt(game.back, x + width, y, scale);
}

// Returns the SVG of the score chart, and the functions that turn a round into x and a score into y.
function makeChart(game, { left, right, top, bottom }) {
  const last = game.rounds.length - 1;
  const x = (number) => left + ((right - left) * number) / last;
  const y = (score) => bottom - ((bottom - top) * score) / game.chartTop;
  const stride = Math.ceil(last / MAX_POINTS);
  const numbers = [...game.rounds.keys()].filter((n) => n % stride === 0 || n === last);
  const line = (player) => `<g class="player${player}">
    <polyline class="score-line" clip-path="url(#so-far)"
      points="${numbers.map((n) => `${x(n)},${y(game.rounds[n].score[player - 1])}`).join(" ")}"/>
    <circle r="5"/></g>`;
  const start = game.cycleStart;
  const cycle = !Number.isInteger(start) ? "" : `<g class="cycle"><rect x="${x(start)}" y="${top}" opacity="0.16"
    width="${right - x(start)}" height="${bottom - top}"/>
    <text x="${right - 4}" y="${bottom - 6}" text-anchor="end">cycle</text></g>`;
  const svg = `<clipPath id="so-far"><rect height="${bottom + 9}"/></clipPath>${cycle}
    <path d="M${left} ${top}V${bottom}H${right}" fill="none" stroke="#fff8"/>
    <text x="${left}" y="${top - 10}">${game.unit === "point" ? "points so far" : "cards held"}</text>
    <g text-anchor="end"><text x="${left - 8}" y="${top + 10}">${game.chartTop}</text>
    <text x="${left - 8}" y="${bottom}">0</text>
    <text class="length" x="${right}" y="${bottom + 20}">round ${last.toLocaleString("en")}</text></g>
    ${line(1)}${line(2)}`;
  return { svg, x, y };
}

// Unpacks each round's array of numbers into an object. `flags` is the sum of 1 for a highlight (a war,
// tie or snap), 2 if a Windmill has reversed the ranks, and 4 times the winner's number.
function readRounds(data) {
  return data.rounds.map(([sentence, score1, score2, decidingCard, flags, ...table]) => ({
    sentence: data.sentences[sentence],
    score: [score1, score2],
    highlight: flags & 1,
    wind: flags & 2 ? 1 : 0,
    winner: flags >> 2,
    snap: flags & 1 && data.onePile,
    decidingCard,
    table,
  }));
}

// Draws a viewer in `parent`, and returns a function that shows the round with a given number.
// Abort `signal` when the viewer is removed from the page, to remove its print listener.
function makeViewer(parent, data, firstNumber, { onMove = () => {}, signal } = {}) {
  const rounds = readRounds(data);
  const game = { ...data, rounds };
  const last = rounds.length - 1;
  const longest = data.sentences.reduce((one, other) => (other.length > one.length ? other : one));
  // Sentences vary in length. So that stepping never moves the controls or the page, the sentence goes
  // below the controls, in a box that is as tall as the longest sentence needs.
  const find = mount(parent, game.art, `
    <div class="warlab" role="group" aria-label="Replay of a game" tabindex="-1">
      <div><svg class="felt" role="img"><g class="chart"></g><g class="scene"></g></svg></div>
      <div class="controls">
        <button class="play">Play</button>
        <button class="back">Back</button>
        <button class="step">Step</button>
        <input type="range" min="0" max="${last}" aria-label="Round">
        <button class="jump" ${game.highlight ? "" : "hidden"}>Next ${game.highlight}</button>
      </div>
      <div class="room" data-for="${escaped(longest)}"><p class="sentence" role="status"></p></div>
    </div>`);
  let number = firstNumber;
  let timer = null;
  let lastKeyTime = -Infinity;
  let layout, chart;
  const nextHighlight = () => rounds.findIndex((round, n) => n > number && round.highlight);

  function show(wanted) {
    number = Math.max(0, Math.min(last, wanted));
    const round = rounds[number];
    const where = number ? `Round ${number.toLocaleString("en")} of ${last.toLocaleString("en")}` : "The deal";
    find(".scene").innerHTML = `<text class="banner" ${layout.banner} y="25">${where}</text>
      <text class="banner wind" ${layout.banner} y="${layout.windY}">${game.winds?.[round.wind] ?? ""}</text>
      ${[1, 2].map((p) => seat(layout, p, round.score[p - 1], game.unit) + pile(game, layout, number, p)).join("")}
      ${number ? tableCards(game, layout, number) : emptyPlaces(layout, layout.left)}`;
    find("#so-far rect").setAttribute("width", chart.x(number));
    find(".cycle")?.toggleAttribute("hidden", !number || number < game.cycleStart);
    find(".length").toggleAttribute("hidden", !number); // hidden at the deal, since a class may be guessing the length
    for (const player of [1, 2]) {
      find(`.player${player} circle`).setAttribute("cx", chart.x(number));
      find(`.player${player} circle`).setAttribute("cy", chart.y(round.score[player - 1]));
    }
    const standing = `${where}. ${game.names[0]} ${round.score[0]}, ${game.names[1]} ${round.score[1]}.`;
    find(".felt").setAttribute("aria-label", standing);
    find(".sentence").textContent = round.sentence;
    find("input").value = number;
    find("input").setAttribute("aria-valuetext", standing);
    find(".back").ariaDisabled = number === 0;
    find(".step").ariaDisabled = number === last;
    find(".jump").ariaDisabled = nextHighlight() < 0;
  }

  function pause() {
    clearInterval(timer);
    timer = null;
    find(".play").textContent = "Play";
  }

  function move(wanted, milliseconds) {
    const before = number;
    if (Math.max(0, Math.min(last, wanted)) !== number) show(wanted);
    if (number > before && milliseconds) {
      const { winner } = rounds[number];
      const winnersPlace = game.unit === "point" ? scorePlace : pilePlace;
      moveCards(find(".scene"), (player) => pilePlace(layout, player), winner && winnersPlace(layout, winner), milliseconds);
    }
    onMove(number);
    if (number === last || !parent.isConnected) pause();
  }

  function moveByHand(wanted, milliseconds = STEP_TIME) {
    pause();
    move(wanted, milliseconds);
  }

  find(".play").onclick = () => {
    if (timer) return pause();
    const pace = last > 60 ? QUICK_STEP_TIME : STEP_TIME;
    find(".play").textContent = "Pause";
    timer = setInterval(() => move(number + 1, pace), pace);
    move(number === last ? 0 : number + 1, pace);
  };
  find(".back").onclick = () => moveByHand(number - 1);
  find(".step").onclick = () => moveByHand(number + 1);
  find(".jump").onclick = () => moveByHand(Math.max(number, nextHighlight()));
  find("input").oninput = (event) => moveByHand(Number(event.target.value), 0);
  find(".felt").onmousedown = (event) => {
    event.preventDefault();
    find("input").focus({ preventScroll: true });
  };
  find(".warlab").onkeydown = (event) => {
    const wanted = { ArrowLeft: number - 1, ArrowRight: number + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    // Skip the animation when keys come quickly: it would have no time to finish, and slows each step.
    const isQuickStep = event.timeStamp - lastKeyTime < STEP_TIME / 2;
    lastKeyTime = event.timeStamp;
    moveByHand(wanted, isQuickStep ? 0 : STEP_TIME);
  };
  whenResized(find(".felt"), (width, scale, isShortScreen) => {
    layout = viewerLayout(game, width, scale, isShortScreen);
    chart = makeChart(game, layout.chart);
    find(".felt").setAttribute("viewBox", `0 0 ${width} ${layout.height}`);
    find(".chart").innerHTML = chart.svg;
    find(".chart").toggleAttribute("hidden", layout.chart.top > layout.height);
    show(number);
  });

  // If the replay is still on the deal, print the final round instead: paper has no slider.
  function printTheEnd() {
    if (number > 0) return;
    show(last);
    addEventListener("afterprint", () => show(0), { once: true });
  }
  addEventListener("beforeprint", printTheEnd, { signal });
  return (wanted) => wanted !== number && show(wanted);
}

export default {
  render({ model, el }) {
    let timer;
    function onMove(number) {
      clearTimeout(timer);
      timer = setTimeout(() => {
        model.set("round", number);
        model.save_changes();
      }, SYNC_DELAY);
    }
    const removal = new AbortController();
    const show = makeViewer(el, model.get("_game"), model.get("round"), { onMove, signal: removal.signal });
    model.on("change:round", () => show(model.get("round")));
    return () => removal.abort();
  },
};
