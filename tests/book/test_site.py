"""What the builder makes, read without a browser."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from urllib.parse import parse_qs, urlsplit
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup
from otica_book.maths import typeset

import otica_lib as ol
from otica_lib import plots, teaching

ROOT = Path(__file__).parents[2]


def read(path):
    return BeautifulSoup(path.read_text(encoding="utf-8"), "html.parser")


def test_a_long_formula_is_cut_before_its_relations_and_loses_nothing():
    formula = BeautifulSoup(
        typeset(r"f(x, y, z) = (a + b + c)(d + e) \ge \mathbf z_1", True), "html.parser"
    )
    assert [m.get_text() for m in formula.select("math")] == ["f(x,y,z)", "=(a+b+c)(d+e)", "≥𝐳1"]


def test_every_public_name_has_an_entry_and_a_link_to_its_source(site):
    page = read(site / "book/library.html")
    for module in (ol, plots, teaching):
        for name in module.__all__:
            assert page.find(id=f"{module.__name__}.{name}").select_one(".viewcode-link")


def test_terms_appendices_and_functions_are_links(site):
    first, seventh = (read(next(site.glob(f"notebooks/0{n}_*.html"))) for n in (1, 7))
    assert first.select_one("a[href$='notation.html#term-whitening'] > strong")
    assert first.select_one("a[href$='library.html#otica_lib.fit_whitening'] > code")
    assert seventh.select_one("a[href$='papers.html'] > em")
    references = read(site / "book/references.html")
    assert all(text.parent.name == "a" for text in references.find_all(string=re.compile("doi:")))


def test_each_number_that_checks_a_paper_is_in_the_table_that_its_row_links_to(site):
    page = read(site / "book/papers.html")
    cells = page.select("#the-otica-paper td:nth-child(2), #the-bubbles-paper td:nth-child(2)")
    assert len(cells) > 20
    for cell in cells:
        assert cell.a
        tables = [page.find(id=a["href"][1:]) for a in cell.select("a[href^='#']")]
        held = {word for table in tables for word in table.get_text(" ").split()}
        assert set(re.findall(r"\d+\.\d+", cell.get_text())) <= held, cell.get_text()


@pytest.mark.slow
@pytest.mark.parametrize("repository", ["", "https://github.com/owner/name"])
def test_launch_buttons_take_their_address_from_the_environment(tmp_path, repository):
    shutil.copytree(
        ROOT / "book", tmp_path / "book", ignore=shutil.ignore_patterns("_build", "*.md")
    )
    (tmp_path / "notebooks").mkdir()
    (tmp_path / "book/otica_book/downloads.py").write_text(
        "def wheel_name(): return 'none.whl'\ndef write_downloads(app, error): pass"
    )
    (tmp_path / "book/index.md").write_text("# Front")
    (tmp_path / "book/notation.md").write_text("---\norphan: true\n---\n# Glossary")
    shutil.copy(ROOT / "notebooks/solutions/00_start_here.ipynb", tmp_path / "notebooks")
    (tmp_path / "book/_toc.yml").write_text(
        "format: jb-book\nroot: book/index\nchapters:\n- file: notebooks/00_start_here"
    )
    command = [
        Path(sys.executable).with_name("jupyter-book"),
        "build",
        ".",
        "--path-output",
        "book",
    ]
    command += ["--config", "book/_config.yml", "--toc", "book/_toc.yml"]
    environment = os.environ | {"OTICA_REPOSITORY": repository, "OTICA_BRANCH": "course"}
    subprocess.run(command, cwd=tmp_path, env=environment, check=True, capture_output=True)
    folder = tmp_path / "book/_build/html/notebooks"
    links = re.findall(
        r'href="([^"]+)"', (folder / "00_start_here.html").read_text(encoding="utf-8")
    )
    binder = [urlsplit(link) for link in links if "mybinder.org" in link]
    assert len(binder) == bool(repository)
    for link in binder:
        assert link.path == "/v2/gh/owner/name/course" and repository in links
        assert parse_qs(link.query) == {"urlpath": ["lab/tree/notebooks/00_start_here.ipynb"]}


def test_the_site_serves_the_library_and_the_student_edition(site):
    steps = read(site / "notebooks/02_ica.html").select_one(".actions details")
    alone = (site / "notebooks" / steps.find_previous("a", download=True)["href"]).read_bytes()
    assert b"raise NotImplementedError" in alone and b"solutions/" not in alone
    wheel = site / "notebooks" / steps.a["href"]
    assert (
        wheel.name in steps.pre.get_text()
        and "otica_lib/model/prior.py" in ZipFile(wheel).namelist()
    )
    with ZipFile(site / "downloads/otica.zip") as course:
        assert course.read(f"otica/{wheel.name}") == wheel.read_bytes()
        assert wheel.name in course.read("otica/requirements.txt").decode()
        assert b"raise NotImplementedError" in course.read("otica/02_ica.ipynb")
