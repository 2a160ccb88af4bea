"""Add Python, and an editor for each exercise, to the built book. `make site` runs this."""

import json
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZIP_DEFLATED, ZipFile

from bs4 import BeautifulSoup

HERE = Path(__file__).parent
ROOT, SITE = HERE.parents[1], HERE.parent / "_build/html"
RUNTIME = SITE / "_static/practice"
PYODIDE = "pyodide.mjs pyodide.asm.mjs pyodide.asm.wasm pyodide-lock.json python_stdlib.zip".split()
NUMPY = "numpy==2.6.0 --python-version 3.14 --platform pyemscripten_2026_0_wasm32".split()
"""NumPy's own wheel for the Pyodide in package.json."""


def copy_python() -> str:
    """Serve Pyodide and NumPy, and return the name of NumPy's wheel."""
    for name in PYODIDE:
        shutil.copy(ROOT / "node_modules/pyodide" / name, RUNTIME)
    pip = [sys.executable, "-m", "pip", "download", "--quiet", "--disable-pip-version-check"]
    with TemporaryDirectory() as scratch:
        free = os.environ | {"PIP_CONSTRAINT": ""}  # Those versions are for this machine.
        subprocess.run([*pip, "--no-deps", "-d", scratch, *NUMPY], env=free, check=True)
        return Path(shutil.copy(next(Path(scratch).iterdir()), RUNTIME)).name


def pack_checks() -> None:
    """Zip the library with empty packages, so that a check imports only the modules it names."""
    with ZipFile(RUNTIME / "checks.zip", "w", ZIP_DEFLATED) as archive:
        archive.write(HERE / "runner.py", "runner.py")
        for file in sorted((ROOT / "otica_lib").rglob("*.py")):
            code = b"" if file.name == "__init__.py" else file.read_bytes()
            archive.writestr(file.relative_to(ROOT).as_posix(), code)


def list_exercises() -> list[dict[str, str]]:
    """Find each coding exercise's number, function, title and place in the built pages."""
    found = []
    for file in sorted(SITE.glob("notebooks/*.html")):
        for cell in BeautifulSoup(file.read_bytes(), "html.parser").select(".tag_check"):
            call, section = (
                re.search(r'"(.+)", (\w+)', cell.get_text()),
                cell.find_parent("section"),
            )
            assert call and section and section.h3
            place = {"page": f"notebooks/{file.name}", "anchor": str(section["id"])}
            title = section.h3.get_text().removesuffix("¶")
            found.append({"name": call[1], "function": call[2], "title": title, **place})
    return found


def bundle_scripts(**constants: object) -> None:
    esbuild = [f"{ROOT}/node_modules/.bin/esbuild", "--bundle", "--minify", "--log-level=warning"]
    esbuild += [f"--define:{name}={json.dumps(value)}" for name, value in constants.items()]
    modules = f"{HERE}/editor.js", f"{HERE}/worker.js", "--external:./pyodide.mjs", "--format=esm"
    subprocess.run([*esbuild, *modules, f"--outdir={RUNTIME}"], check=True)
    page = f"{HERE}/practice.js", f"{HERE}/practice.css"
    subprocess.run([*esbuild, *page, f"--outdir={RUNTIME.parent}"], check=True)


if __name__ == "__main__":
    RUNTIME.mkdir(exist_ok=True)
    pack_checks()
    bundle_scripts(NUMPY_WHEEL=copy_python(), EXERCISES=list_exercises())
