// Typesets the page's formulas. One that KaTeX cannot read is shown as its source, in red.
for (const formula of document.querySelectorAll(".math")) {
  const displayMode = formula.tagName === "DIV";
  katex.render(formula.textContent, formula, { displayMode, throwOnError: false });
}
