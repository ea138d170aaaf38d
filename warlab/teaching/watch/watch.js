// Steps through a student's program. Python has recorded every step: see checks/watch_views.py.

const SIDE_BY_SIDE = 8; // more cards than this overlap
const COLOURS = /\x1b\[[\d;]*[A-Za-z]/g; // what a script prints to colour or clear a terminal

// The cards of both piles in one row, each marked "same", "gone" or "new", with as few changes as can be.
function compared(before, after) {
  const shared = Array.from({ length: before.length + 1 }, () => Array(after.length + 1).fill(0));
  for (let i = before.length - 1; i >= 0; i--) {
    for (let j = after.length - 1; j >= 0; j--) {
      shared[i][j] = before[i] === after[j] ? shared[i + 1][j + 1] + 1 : Math.max(shared[i + 1][j], shared[i][j + 1]);
    }
  }
  // Where two equal cards leave a choice, cards go from the top and come in at the bottom.
  const row = [];
  let [i, j] = [0, 0];
  while (i < before.length || j < after.length) {
    if (i < before.length && shared[i + 1][j] === shared[i][j]) row.push([before[i++], "gone"]);
    else if (before[i] === after[j]) row.push([before[i++], "same"]), j++;
    else row.push([after[j++], "new"]);
  }
  return row;
}

function cardHtml(run, card, change) {
  return `<span class="card ${change}" data-name="${run.cards[card].name}">
    <svg viewBox="0 0 100 140" aria-hidden="true">${cardAt(run.cards[card].id, 0, 0)}</svg></span>`;
}

function pileHtml(run, name, before, after) {
  const row = compared(before, after);
  const named = (kind) => row.filter(([, change]) => change === kind).map(([card]) => run.cards[card].name);
  const [gone, added] = [named("gone"), named("new")];
  const change = [gone.length && `${gone.length} gone`, added.length && `${added.length} new`].filter(Boolean).join(", ");
  const cards = row.map(([card, change]) => cardHtml(run, card, change));
  const words = after.map((card) => run.cards[card].name).join(", ") || "empty";
  return `<div class="pile" data-name="${escaped(name)}">
    <div class="label"><code>${escaped(name)}</code>
      <span>${after.length} card${after.length === 1 ? "" : "s"}</span><b>${change}</b></div>
    <div class="cards ${row.length > SIDE_BY_SIDE ? "many" : ""}" role="img" aria-label="${words}">${cards.join("")}</div>
  </div>`;
}

function oneCardHtml(run, name, was, { card, text }) {
  return `<div class="pile one" data-name="${escaped(name)}">
    <div class="label"><code>${escaped(name)}</code><span>${escaped(text)}</span></div>
    <div class="cards" role="img" aria-label="${run.cards[card].name}">${cardHtml(run, card, was?.card === card ? "same" : "new")}</div>
  </div>`;
}

function variablesHtml(run, step) {
  const variablesAt = (at) => new Map(at.variables.map((index) => run.variables[index]));
  const earlier = variablesAt(run.steps[step.before] ?? step);
  return [...variablesAt(step)].map(([name, value]) => {
    const was = earlier.get(name);
    if (Array.isArray(value)) return pileHtml(run, name, Array.isArray(was) ? was : [], value);
    if (typeof value === "object") return oneCardHtml(run, name, was, value);
    return `<code class="text ${was === value ? "" : "changed"}">${escaped(name)} = ${escaped(value)}</code>`;
  }).join("");
}

function sourceHtml(run, step) {
  const [, first, lines] = run.sources[step.source];
  const ran = run.steps[step.before]?.line;
  return lines.map((text, i) => {
    const number = first + i;
    const [kind, tag] = number === step.line ? ["next", step.note ? "■" : "▶"] : number === ran ? ["ran", "✓"] : ["", ""];
    const hang = `--hang: ${text.search(/\S|$/) + 4}ch`; // a long line goes on under its own start
    return `<div class="line ${kind}" style="${hang}" role="option" id="line${number}" data-line="${number}">
      <i>${tag}</i><span>${number}</span><code>${escaped(text)}</code></div>`;
  }).join("");
}

// The first step after this one that passes the test. After the last step, it looks on from the first.
function nextStep(run, number, test) {
  const later = run.steps.findIndex((step, at) => at > number && test(step));
  return later >= 0 ? later : run.steps.findIndex(test);
}

function sentenceAt(run, step) {
  if (step.note) return escaped(step.note);
  const ran = run.steps[step.before]?.line;
  const where = run.sources.length > 1 ? ` of ${escaped(run.sources[step.source][0])}` : "";
  const next = `<span class="next">▶ Line ${step.line}${where} is next.</span>`;
  return ran ? `<span class="ran">✓ Line ${ran} has just run.</span> ${next}` : next;
}

function render({ model, el }) {
  const data = model.get("_run");
  const steps = data.steps.map(([source, line, before, printed, note, ...variables]) => (
    { source, line, before, printed, note, variables }
  ));
  const run = { ...data, steps };
  const last = steps.length - 1;
  const letters = [...run.printed]; // counted as Python counts them
  const sources = run.sources.map(([title], at) => `<button data-source="${at}">${escaped(title)}</button>`);
  let chosen; // the line that Enter would go to
  const find = mount(el, run.art, `<style>${WATCH_CSS}</style>
    <div class="warlab watch" role="group" aria-label="Your program, step by step" tabindex="-1">
      <div class="steps controls">
        <button class="back">Back</button>
        <button class="step">Step</button>
        <input type="range" min="0" max="${last}" aria-label="Step">
        <span class="count"></span>
      </div>
      <p class="says" role="status"></p>
      <div class="panes">
        <div class="code">
          <div class="sources" ${sources.length > 1 ? "" : "hidden"}>${sources.join("")}</div>
          <div class="source" role="listbox" aria-label="Your lines" aria-describedby="how" tabindex="0"></div>
          <p id="how">Click a line, or use ↑ ↓ and Enter, to go to the next time that it runs.</p>
        </div>
        <div class="variables" role="group" aria-label="Your variables" tabindex="0"></div>
      </div>
      <pre class="printed" role="group" aria-label="Printed so far" tabindex="0" ${letters.length ? "" : "hidden"}></pre>
      <p class="ending">${escaped(steps[last].note.replace(/^Your/, "In the end, your"))}</p>
    </div>`);
  const countAt = (number) => `Step ${number.toLocaleString("en")} of ${last.toLocaleString("en")}`;
  find(".count").style.minWidth = `${countAt(last).length}ch`; // so that the slider stays put

  function show() {
    const number = model.get("step");
    const step = steps[number];
    find("input").value = number;
    find(".back").ariaDisabled = number === 0;
    find(".step").ariaDisabled = number === last;
    find(".count").textContent = countAt(number);
    find(".ending").style.visibility = number === last ? "hidden" : "";
    find(".says").innerHTML = sentenceAt(run, step);
    find(".variables").innerHTML = variablesHtml(run, step);
    find(".printed").textContent = letters.slice(0, step.printed).join("").replace(COLOURS, "");
    find(".printed").scrollTop = find(".printed").scrollHeight;
    for (const [at, button] of [...find(".sources").children].entries()) button.ariaCurrent = at === step.source;
    find(".source").innerHTML = sourceHtml(run, step);
    choose(step.line);
    scrollToLine();
  }

  function choose(line) {
    if (!find(`#line${line}`)) return;
    find(`#line${chosen}`)?.removeAttribute("aria-selected");
    chosen = line;
    find(`#line${line}`).ariaSelected = true;
    find(".source").setAttribute("aria-activedescendant", `line${line}`);
  }

  function goToLine(line) {
    if (!/^\s*[^\s#]/.test(find(`#line${line} code`)?.textContent ?? "")) return; // blank, or a comment
    const number = model.get("step");
    const wanted = nextStep(run, number, (step) => step.source === steps[number].source && step.line === line && !step.note);
    const { scrollTop } = find(".source");
    if (wanted >= 0) move(wanted);
    find(".source").scrollTop = scrollTop; // so that a second click falls on the same line
    choose(line);
    if (wanted < 0) find(".says").textContent = `Line ${line} never runs in these steps.`;
    else if (wanted <= number) find(".says").innerHTML = `${sentenceAt(run, steps[wanted])} <small>It doesn't run later, so this is its first time.</small>`;
  }

  function scrollToLine() {
    const source = find(".source");
    const top = find(".line.next")?.offsetTop ?? 0;
    const inView = top > source.scrollTop + 20 && top < source.scrollTop + source.clientHeight - 40;
    if (!inView) source.scrollTop = top - source.clientHeight / 2;
    // After a jump, as to the top of a loop, the line that moved the cards matters more.
    const ran = find(".line.ran")?.offsetTop ?? top;
    const ranInView = ran >= source.scrollTop && ran < source.scrollTop + source.clientHeight - 20;
    if (!ranInView) source.scrollTop = ran > top ? ran + 26 - source.clientHeight : ran - 6;
  }

  function move(wanted) {
    model.set("step", Math.max(0, Math.min(last, wanted)));
    model.save_changes();
  }

  find(".back").onclick = () => move(model.get("step") - 1);
  find(".step").onclick = () => move(model.get("step") + 1);
  find("input").oninput = (event) => move(Number(event.target.value));
  find(".sources").onclick = (event) => {
    const { source } = event.target.dataset;
    if (!source) return;
    const isThere = (step) => step.source === Number(source);
    const next = nextStep(run, model.get("step"), isThere);
    move(next > model.get("step") ? next : steps.findLastIndex(isThere));
  };
  find(".source").onclick = (event) => {
    const line = event.target.closest(".line");
    if (line) goToLine(Number(line.dataset.line));
  };
  find(".source").onkeydown = (event) => {
    const by = { ArrowUp: -1, ArrowDown: 1, PageUp: -10, PageDown: 10, Enter: 0 }[event.key];
    if (by === undefined || event.altKey || event.ctrlKey || event.metaKey || event.shiftKey) return;
    event.preventDefault();
    const [, first, lines] = run.sources[steps[model.get("step")].source];
    if (event.key === "Enter") goToLine(chosen);
    else choose(Math.max(first, Math.min(first + lines.length - 1, chosen + by)));
    find(`#line${chosen}`)?.scrollIntoView({ block: "nearest" });
  };
  find(".warlab").onkeydown = (event) => {
    const number = model.get("step");
    const wanted = { ArrowLeft: number - 1, ArrowRight: number + 1, Home: 0, End: last }[event.key];
    if (wanted === undefined || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    move(wanted);
  };
  model.on("change:step", show);
  new ResizeObserver(scrollToLine).observe(find(".source"));
  show();
}

export default { render };
