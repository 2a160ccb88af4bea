"""Write the chapters to a folder, as notebooks to work in."""

from argparse import ArgumentParser, Namespace
from pathlib import Path


def configure(parser: ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="DIR")
    parser.add_argument(
        "--edition",
        choices=["student", "solutions", "nbgrader"],
        default="student",
        help="stubs to fill in (the default), worked answers, or a source for nbgrader",
    )
    parser.add_argument(
        "--solutions",
        action="store_true",
        help="with the student edition, add each worked solution as a notebook of its own",
    )


def run(arguments: Namespace) -> None:
    from otica_lib.teaching.editions import write_edition

    if arguments.solutions and arguments.edition != "student":
        raise ValueError("--solutions goes with the student edition only")
    written, folder = 0, arguments.folder.expanduser()
    for path, was_written in write_edition(folder, arguments.edition, arguments.solutions):
        written += was_written
        if not was_written:
            print(f"Kept {path}: it has been changed, or is another edition.")
    print(f"Wrote {written} notebooks to {arguments.folder}")
