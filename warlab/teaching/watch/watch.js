// The watch widget. Python has recorded every step in advance: widget_data.py describes the data.
// mount and escaped come from views/web/widget_base.js, and cardAt from card_table.js beside it.

const MAX_SPREAD = 8; // a pile of more cards than this is drawn overlapping
const TERMINAL_CODES = /\x1b\[[\d;]*[A-Za-z]/g; // what a script prints to colour or clear a terminal
const SHORT_PANE = 480; // pixels; in a notebook pane that is shorter, the compact layout is used

const withCommas = (number) => number.toLocaleString("en");

// Merges a pile's old and new contents into one row of [card, change], where the change is "same",
// "gone" or "new". It finds their longest common subsequence, so that few cards are marked.
function diff(before, after) {
  // shared[i][j] is the length of the longest common subsequence of before[i...] and after[j...].
  const shared = Array.from({ length: before.length + 1 }, () => Array(after.length + 1).fill(0));
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      shared[i][j] = before[i] === after[j] ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  // If equal cards allow more than one answer, assume that cards leave the top and join the bottom.
  const row = [];
  let [i, j] = [0, 0];
  while (i < before.length || j < after.length) {
    if (i < before.length && shared[i + 1][j] === shared[i][j]) row.push([before[i++], "gone"]);
    else if (before[i] === after[j]) row.push([before[i++], "same"]), j++;
    else row.push([after[j++], "new"]);
  }
  return row;
}

function cardHtml(run, card, classes) {
  return `<span class="card ${classes}" data-name="${run.cards[card].name}">
    <svg viewBox="0 0 100 140" aria-hidden="true">${cardAt(run.cards[card].id, 0, 0)}</svg></span>`;
}

// `reads` are the expressions, such as A[i], that take cards from this pile, with their positions.
// `when` is "next" if they are in the line that is about to run, and "ran" if it has just run.
function pileHtml(run, name, before, after, reads, when) {
  const row = diff(before, after);
  const howMany = (kind) => row.filter(([, change]) => change === kind).length;
  const changes = ["gone", "new"].filter(howMany).map((kind) => `${howMany(kind)} ${kind}`).join(", ");
  const marked = new Set(reads.flatMap((read) => read.positions));
  const single = new Set(reads.flatMap((read) => (read.positions.length === 1 ? read.positions : [])));
  let position = -1;
  const cards = row.map(([card, change]) => {
    if (change === "gone") return cardHtml(run, card, change);
    position += 1;
    return cardHtml(run, card, `${change} ${marked.has(position) ? `read-${when}` : ""} ${single.has(position) ? "whole" : ""}`);
  });
  const labels = [...new Set(reads.map((read) => read.label))].map((label) => `<code class="read read-${when}">${escaped(label)}</code>`);
  const words = after.map((card) => run.cards[card].name).join(", ") || "empty";
  return `<div class="pile" data-name="${escaped(name)}">
    <div class="label"><code>${escaped(name)}</code>
      <span>${after.length} card${after.length === 1 ? "" : "s"}</span>
      <b>${changes}</b>${labels.join("")}</div>
    <div class="cards ${row.length > MAX_SPREAD ? "many" : ""}" role="img" aria-label="${words}">${cards.join("")}</div>
  </div>`;
}

function oneCardHtml(run, name, oldValue, { card, text }) {
  return `<div class="pile one" data-name="${escaped(name)}">
    <div class="label"><code>${escaped(name)}</code><span>${escaped(text)}</span></div>
    <div class="cards" role="img" aria-label="${run.cards[card].name}">${cardHtml(run, card, oldValue?.card === card ? "same" : "new")}</div>
  </div>`;
}

function variablesHtml(run, step) {
  const variablesAt = (at) => new Map(at.variables.map((index) => run.variables[index]));
  const previous = run.steps[step.previous] ?? step;
  const earlier = variablesAt(previous);
  // If the next line reads no cards, keep highlighting those that the previous line read. After
  // `if A[i] > B[i]:`, for example, the two cards show why this branch was taken.
  const when = step.highlights.length ? "next" : "ran";
  const highlights = (when === "next" ? step : previous).highlights.map(([pile, label, positions]) => ({ pile, label, positions }));
  return [...variablesAt(step)].map(([name, value]) => {
    const oldValue = earlier.get(name);
    if (Array.isArray(value)) {
      const stillApplies = when === "next" || oldValue === value;
      const reads = highlights.filter((read) => read.pile === name && stillApplies);
      return pileHtml(run, name, Array.isArray(oldValue) ? oldValue : [], value, reads, when);
    }
    if (typeof value === "object") return oneCardHtml(run, name, oldValue, value);
    return `<code class="text ${oldValue === value ? "" : "changed"}">${escaped(name)} = ${escaped(value)}</code>`;
  }).join("");
}

function listingHtml(run, step) {
  const justRan = run.steps[step.previous]?.line;
  return run.listings[step.listing].lines.map(({ number, text }) => {
    const [kind, sign] = number === step.line ? ["next", step.note ? "■" : "▶"] : number === justRan ? ["ran", "✓"] : ["", ""];
    const hang = `--hang: ${text.search(/\S|$/) + 4}ch`; // the indent of a long line's wrapped part
    return `<div class="line ${kind}" style="${hang}" role="option" id="line${number}" data-line="${number}">
      <i>${sign}</i><span>${number}</span><code>${escaped(text)}</code></div>`;
  }).join("");
}

function statusHtml(run, index) {
  const step = run.steps[index];
  const firstMissing = index ? run.steps[index - 1].number + 1 : 0;
  // The last step's note already names the steps that were left out.
  const followsGap = firstMissing < step.number && index < run.steps.length - 1;
  const gap = followsGap ? ` <small>Steps ${withCommas(firstMissing)} to ${withCommas(step.number - 1)} are left out.</small>` : "";
  if (step.note) return escaped(step.note) + gap;
  const justRan = run.steps[step.previous]?.line;
  const where = run.listings.length > 1 ? ` of ${escaped(run.listings[step.listing].title)}` : "";
  const next = `<span class="next">▶ Line ${step.line}${where} is next.</span>`;
  return (justRan ? `<span class="ran">✓ Line ${justRan} has just run.</span> ${next}` : next) + gap;
}

function render({ model, el }) {
  const data = model.get("_run");
  const steps = data.steps.map(([number, listing, line, previous, printed, note, highlights, variables]) => (
    { number, listing, line, previous, printed, note, highlights, variables }
  ));
  const run = { ...data, steps };
  const last = steps.length - 1;
  const characters = [...run.printed]; // split by code point, because that is how Python counts them
  const tabs = run.listings.map(({ title }, index) => `<button data-listing="${index}">${escaped(title)}</button>`);
  const columns = run.listings.flatMap(({ lines }) => lines).reduce((most, { text }) => Math.max(most, text.length), 24);
  const printedRows = Math.min(4, run.printed.trimEnd().split("\n").length);
  let selectedLine; // the line that Enter would go to
  const find = mount(el, run.art, `<style>${WATCH_CSS}</style>
    <div class="warlab watch" role="group" aria-label="Your program, step by step" tabindex="-1"
        style="--columns: ${columns}; --printed-rows: ${printedRows}">
      <div class="steps controls">
        <button class="back">Back</button>
        <button class="step">Step</button>
        <input type="range" min="0" max="${last}" aria-label="Step">
        <span class="count"></span>
      </div>
      <p class="status" role="status"></p>
      <div class="panes">
        <div class="code">
          <div class="tabs" ${tabs.length > 1 ? "" : "hidden"}>${tabs.join("")}</div>
          <div class="source" role="listbox" aria-label="Your lines" aria-describedby="how" tabindex="0"></div>
        </div>
        <div class="variables" role="group" aria-label="Your variables" tabindex="0"></div>
      </div>
      <pre class="printed" role="group" aria-label="Printed so far" tabindex="0" ${characters.length ? "" : "hidden"}></pre>
      <p class="warning">${escaped(run.warning.replace(/^Your/, "In the end, your"))}</p>
      <p id="how">Click a line, or use ↑ ↓ and Enter, to go to the next time that it runs.</p>
    </div>`);
  const countAt = (index) => `Step ${withCommas(steps[index].number)} of ${withCommas(steps[last].number)}`;
  const linesShowing = () => run.listings[steps[model.get("step")].listing].lines;
  find(".count").style.minWidth = `${countAt(last).length}ch`; // so that the slider keeps its length

  function show() {
    const index = model.get("step");
    const step = steps[index];
    find("input").value = index;
    find("input").ariaValueText = countAt(index);
    find(".back").ariaDisabled = index === 0;
    find(".step").ariaDisabled = index === last;
    find(".count").textContent = countAt(index);
    find(".warning").hidden = !run.warning || index === last; // the last step's status includes it
    find(".status").innerHTML = statusHtml(run, index);
    find(".variables").innerHTML = variablesHtml(run, step);
    find(".printed").textContent = characters.slice(0, step.printed).join("").replace(TERMINAL_CODES, "");
    find(".printed").scrollTop = find(".printed").scrollHeight;
    for (const [at, tab] of [...find(".tabs").children].entries()) tab.ariaCurrent = at === step.listing;
    find(".source").innerHTML = listingHtml(run, step);
    selectLine(step.line);
    scrollToLine();
  }

  function selectLine(line) {
    if (!find(`#line${line}`)) return;
    find(`#line${selectedLine}`)?.removeAttribute("aria-selected");
    selectedLine = line;
    find(`#line${line}`).ariaSelected = true;
    find(".source").setAttribute("aria-activedescendant", `line${line}`);
  }

  // Goes to the next step that runs this line. Python has set each line's `click` to a list of
  // those steps, or to a sentence that says why there are none.
  function goToLine(line) {
    const { text = "", click } = linesShowing().find(({ number }) => number === line) ?? {};
    if (!/^\s*[^\s#]/.test(text)) return; // a blank line, or a comment
    if (typeof click === "string") {
      find(".status").textContent = click;
    } else {
      const later = click.find((index) => index > model.get("step"));
      const { scrollTop } = find(".source");
      moveTo(later ?? click[0]);
      find(".source").scrollTop = scrollTop; // so that a second click lands on the same line
      if (later === undefined) {
        find(".status").innerHTML = `${statusHtml(run, click[0])} <small>No later step shows it, so this is the earliest.</small>`;
      }
    }
    selectLine(line);
  }

  function scrollToLine() {
    const source = find(".source");
    const top = find(".line.next")?.offsetTop ?? 0;
    const inView = top > source.scrollTop + 20 && top < source.scrollTop + source.clientHeight - 40;
    if (!inView) source.scrollTop = top - source.clientHeight / 2;
    // After a jump, as to the top of a loop, both lines may not fit. Prefer the one that has just
    // run, because it explains the change in the variables.
    const ran = find(".line.ran")?.offsetTop ?? top;
    const ranInView = ran >= source.scrollTop && ran < source.scrollTop + source.clientHeight - 20;
    if (!ranInView) source.scrollTop = ran > top ? ran + 26 - source.clientHeight : ran - 6;
  }

  function fitToPane() {
    // This is JupyterLab's scrolling notebook area. Colab has none: it puts the widget in an iframe
    // that grows to fit.
    const pane = el.closest(".jp-WindowedPanel-outer");
    find(".warlab").classList.toggle("short", pane?.clientHeight > 0 && pane.clientHeight < SHORT_PANE);
    scrollToLine();
  }

  function moveTo(index) {
    model.set("step", Math.max(0, Math.min(last, index)));
    model.save_changes();
  }

  find(".back").onclick = () => moveTo(model.get("step") - 1);
  find(".step").onclick = () => moveTo(model.get("step") + 1);
  find("input").oninput = (event) => moveTo(Number(event.target.value));
  find(".tabs").onclick = (event) => {
    const { listing } = event.target.dataset;
    if (!listing) return;
    const isThere = (step) => step.listing === Number(listing);
    const later = steps.findIndex((step, index) => index > model.get("step") && isThere(step));
    moveTo(later >= 0 ? later : steps.findLastIndex(isThere));
  };
  find(".source").onclick = (event) => {
    const line = event.target.closest(".line");
    if (line) goToLine(Number(line.dataset.line));
  };
  find(".source").onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Enter: 0 }[event.key];
    if (by === undefined || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const lines = linesShowing();
    if (event.key === "Enter") goToLine(selectedLine);
    else selectLine(Math.max(lines[0].number, Math.min(lines.at(-1).number, selectedLine + by)));
    find(`#line${selectedLine}`)?.scrollIntoView({ block: "nearest" });
  };
  find(".warlab").onkeydown = (event) => {
    const index = model.get("step");
    const wanted = { ArrowLeft: index - 1, ArrowRight: index + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    moveTo(wanted);
  };
  model.on("change:step", show);
  new ResizeObserver(() => requestAnimationFrame(fitToPane)).observe(find(".source"));
  addEventListener("resize", fitToPane);
  show();
  return () => removeEventListener("resize", fitToPane);
}

export default { render };
