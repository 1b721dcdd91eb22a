// One switch that opens all the folded code.

{
  const folds = document.querySelectorAll("article details.hide");
  if (folds.length) {
    evalbook.setting("all-code", "Show all code", (open) => folds.forEach((fold) => (fold.open = open)));
  }
}
