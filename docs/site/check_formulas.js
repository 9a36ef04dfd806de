// Reads a JSON list of [TeX, is displayed], and prints a list of KaTeX's message or null for each:
// node check_formulas.js KATEX_FOLDER
const katex = require(`${process.argv[2]}/katex.js`);

function faultOf([tex, displayMode]) {
  try {
    katex.renderToString(tex, { displayMode });
    return null;
  } catch (error) {
    return error.message;
  }
}

console.log(JSON.stringify(JSON.parse(require("fs").readFileSync(0, "utf8")).map(faultOf)));
