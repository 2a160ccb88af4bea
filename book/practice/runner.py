"""Runs in the page, under Pyodide: defines a student's function, and checks it, as in Jupyter."""

import io
import json
import linecache
import re
import traceback
from contextlib import redirect_stdout
from typing import Any

import numpy as np

from otica_lib.teaching.checker import check

check("0.1", np.add)  # This imports every judge, while the page still says that it is starting.


def run(request: str) -> str:
    """Check the last of a chapter's answers so far. The earlier ones are there for it to call."""
    *earlier, answer = json.loads(request)
    names: dict[str, Any] = {"np": np, "__name__": "__main__"}
    needed = [answer]
    for other in earlier[::-1]:
        if any(re.search(rf"\b{other['function']}\(", user["code"]) for user in needed):
            needed.insert(0, other)
    try:
        for other in needed[:-1]:
            with redirect_stdout(io.StringIO()):
                _define(other, names)
        _define(answer, names)
        if answer["function"] not in names:
            return _reply("not yet right", f"The function must be called {answer['function']}.")
        verdict = check(answer["name"], names[answer["function"]])
    except BaseException as error:  # Even SystemExit is only a mistake in an answer.
        return _reply("not yet right", _describe(error, f"exercise {answer['name']}"))
    return _reply(verdict.status, verdict.message)


def _define(answer: dict[str, str], names: dict[str, Any]) -> None:
    file, code = f"exercise {answer['name']}", answer["code"]
    linecache.cache[file] = (len(code), None, code.splitlines(keepends=True), file)
    exec(compile(code, file, "exec"), names)


def _describe(error: BaseException, own_file: str) -> str:
    """Name an error that was raised outside the function, with the student's own line."""
    frames = traceback.extract_tb(error.__traceback__)
    places = [(f.filename, f.lineno, f.line) for f in frames if f.filename.startswith("exercise")]
    if isinstance(error, SyntaxError):
        places.append((str(error.filename), error.lineno, (error.text or "").strip()))
    file, number, line = places[-1]
    where = f"line {number}" if file == own_file else f"line {number} of {file}"
    advice = " In the page, only NumPy can be imported." * isinstance(error, ImportError)
    reason = error.msg if isinstance(error, SyntaxError) else str(error).partition("\n")[0]
    return f'{type(error).__name__} in {where}, "{line}": {reason.rstrip(".")}.{advice}'


def _reply(status: str, message: str) -> str:
    return json.dumps({"status": status, "message": message})
