// Typesets the page's formulas, which check_formulas.js has found readable.
for (const formula of document.querySelectorAll(".math")) {
  const displayMode = formula.tagName === "DIV";
  katex.render(formula.textContent, formula, { displayMode });
}
