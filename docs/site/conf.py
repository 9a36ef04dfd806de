"""Sphinx's settings for the manual's site. `cmake/bootstrap manual` builds it."""

import json
import os
import re
import shutil
import subprocess
from pathlib import Path

from docutils import nodes  # type: ignore[import-untyped]
from sphinx.application import Sphinx
from sphinx.util import logging

ROOT = Path(__file__).parents[2]
KATEX = "/usr/share/javascript/katex"
PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *ROOT.glob("docs/**/*.md")]
# A page's links to files of these kinds lead to highlighted listings, and to others to downloads.
LANGUAGES = {".c": "c", ".cpp": "cpp", ".f90": "fortran", ".py": "python", ".txt": "cmake"}
LINKED = [
    page.parent / target
    for page in PAGES
    for target in re.findall(r"\]\(([\w./-]+)\)", page.read_text("utf-8"))
]

project = html_title = "Gnomon"
extensions = ["myst_parser"]
root_doc = "README"
source_suffix = dict.fromkeys([".md", *LANGUAGES], "markdown")
include_patterns = [os.path.relpath(path, ROOT) for path in PAGES + LINKED]
exclude_patterns = ["build", ".*"]
highlight_language = "text"
smartquotes = False  # or a flag's two hyphens would become a dash

# The Markdown is GitHub's.
myst_enable_extensions = ["dollarmath"]
myst_dmath_double_inline = True
myst_heading_anchors = 4

html_theme = "sphinx_rtd_theme"
html_show_copyright = html_copy_source = html_use_index = False
html_static_path = ["static", KATEX]
html_css_files = ["katex.min.css", "manual.css"]
# KaTeX takes MathJax's place, since it is small enough to copy into the site.
html_js_files = ["katex.js"]
mathjax_path = "formulas.js"
mathjax_options = {"defer": "defer"}
mathjax_inline = mathjax_display = ["", ""]


def navigation(readme: str) -> str:
    """The sidebar, which has the parts and the pages of the README's table."""
    trees = []
    for part, pages in re.findall(r"^\| \*\*(.+?)\*\* (.*\n(?:\| \|.*\n)*)", readme, re.MULTILINE):
        rows = re.findall(r"^(?:\| )?\| \[(.+?)\]\((.+?)\.md\)", pages, re.MULTILINE)
        entries = "".join(f"{title} <{path}>\n" for title, path in rows)
        trees.append(f"\n```{{toctree}}\n:hidden:\n:caption: {part}\n\n{entries}```\n")
    return "".join(trees)


def make_page(app: Sphinx, name: str, source: list[str]) -> None:
    """Adds the navigation to the README, and makes a listing of a source file."""
    path = Path(app.env.doc2path(name, base=False))
    if name == root_doc:
        source[0] += navigation(source[0])
    elif language := LANGUAGES.get(path.suffix):
        unlisted = "---\norphan: true\nnosearch: true\n---\n"
        source[0] = f"{unlisted}# {path}\n\n````{language}\n{source[0]}````\n"


def check_formulas(app: Sphinx, page: nodes.document) -> None:
    """Warns of each formula that KaTeX cannot read, which otherwise only a browser would show."""
    formulas = [*page.findall(nodes.math), *page.findall(nodes.math_block)]
    if not formulas:
        return
    sources = json.dumps([(one.astext(), isinstance(one, nodes.math_block)) for one in formulas])
    command = ["node", str(ROOT / "docs/site/check_formulas.js"), KATEX]
    faults = json.loads(subprocess.check_output(command, input=sources.encode()))
    for formula, fault in zip(formulas, faults, strict=True):
        if fault:
            logging.getLogger(__name__).warning(fault, location=formula)


def make_index(app: Sphinx, failure: Exception | None) -> None:
    if failure is None:
        shutil.copy(Path(app.outdir, "README.html"), Path(app.outdir, "index.html"))


def setup(app: Sphinx) -> None:
    app.connect("source-read", make_page)
    app.connect("doctree-read", check_formulas)
    app.connect("build-finished", make_index)
