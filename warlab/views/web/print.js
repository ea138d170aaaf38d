// Paper has no folds. So what is folded away is printed on the last sheets, far from its question.

const folds = [...document.querySelectorAll("main > details")];
const element = (tag, className, textContent) => Object.assign(document.createElement(tag), { className, textContent });
const answers = element("section", "answers");
const pointers = folds.map((_, i) => element("p", "still", `Answer ${i + 1} is at the end.`));
let wereOpen = [];

addEventListener("beforeprint", () => {
  if (!folds.length || answers.isConnected) return;
  wereOpen = folds.filter((fold) => fold.open);
  folds.forEach((fold, i) => {
    fold.replaceWith(pointers[i]);
    answers.append(element("h2", "", `Answer ${i + 1}`), fold);
    fold.open = true;
  });
  document.querySelector("main").append(answers);
});

addEventListener("afterprint", () => {
  folds.forEach((fold, i) => {
    pointers[i].replaceWith(fold);
    fold.open = wereOpen.includes(fold);
  });
  answers.replaceChildren();
  answers.remove();
});
