"""What depends on who is working, and where."""

import hashlib
import os
import re

UNTOUCHED = "type your name here"
PLACEHOLDER = re.compile(
    r"\W*((type |enter |put )?(your|my|student)?[ _]?(full )?name( here)?)?\W*"
)


def student_seed(name: str) -> int | str:
    """Turn a name into a seed, so that each student's investigation has its own numbers.

    Parameters
    ----------
    name
        Capitals and extra spaces make no difference. "Your Name" and its like are refused.

    Returns
    -------
    int
        Or a reminder, which nothing accepts as a seed, while the chapter's own words are still
        there. An untouched notebook then runs to its end.

    Examples
    --------
    >>> teaching.student_seed("Student 17") == teaching.student_seed(" student  17")
    True
    """
    plain = " ".join(str(name).casefold().split())
    if plain == UNTOUCHED:
        return "No seed yet: type your own name between the quotes, and run that cell again."
    if PLACEHOLDER.fullmatch(plain):
        raise ValueError(f"{name!r} would give the whole class one seed; type your own name")
    return int.from_bytes(hashlib.sha256(plain.encode()).digest()[:3])


def binder_note() -> None:
    """Warn a student who is on Binder that it saves nothing. Anywhere else, show nothing.

    Examples
    --------
    >>> teaching.binder_note()
    """
    if "BINDER_LAUNCH_HOST" in os.environ:
        from IPython.display import Markdown, display

        note = (
            "**On Binder, nothing is saved.** The session ends after about ten idle minutes. To "
            "keep your work, choose *File → Download*. To resume, launch Binder again, upload "
            "that file, and choose *Run → Run All Cells*."
        )
        display(Markdown(note))
