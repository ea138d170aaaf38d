// When a lesson's page is printed, this moves each hidden answer (a <details> element) to the last
// sheets, so that it isn't printed beside its question. Afterwards it puts them back.

const hiddenAnswers = [...document.querySelectorAll("main > details")];
const element = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
const appendix = element("section", "answers");
const placeholders = hiddenAnswers.map((_, i) => element("p", "still", `Answer ${i + 1} is at the end.`));
let wereOpen = [];

addEventListener("beforeprint", () => {
  if (!hiddenAnswers.length || appendix.isConnected) return;
  wereOpen = hiddenAnswers.filter((answer) => answer.open);
  hiddenAnswers.forEach((answer, i) => {
    answer.replaceWith(placeholders[i]);
    appendix.append(element("h2", "", `Answer ${i + 1}`), answer);
    answer.open = true;
  });
  document.querySelector("main").append(appendix);
});

addEventListener("afterprint", () => {
  hiddenAnswers.forEach((answer, i) => {
    placeholders[i].replaceWith(answer);
    answer.open = wereOpen.includes(answer);
  });
  appendix.replaceChildren();
  appendix.remove();
});
