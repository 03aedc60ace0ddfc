"""The `site` command."""

import argparse
from importlib.util import find_spec
from pathlib import Path
from typing import Any

from lsq_course import DataError


def add_command(commands: Any) -> None:
    site = commands.add_parser(
        "site",
        help="write the course as a static web site",
        description="Write the course to OUT as a web site that runs in a reader's browser. "
        "Any static host can serve it, under any path.",
    )
    site.add_argument("out", type=Path, metavar="OUT", help="a new folder, or an earlier site")
    site.add_argument(
        "--pyodide",
        metavar="FOLDER",
        help="a copy of Pyodide's distribution, or the address of one (default: download it)",
    )
    site.add_argument(
        "--homework",
        type=Path,
        nargs="+",
        action="extend",
        default=[],
        metavar="ASSIGNMENT",
        help="add the students' notebook from a folder that `assign` has made",
    )
    site.set_defaults(run=_site)


def _site(arguments: argparse.Namespace) -> int:
    if not find_spec("jupyterlite_core"):
        raise DataError(
            "This needs the extra [site]. In the course's folder: pip install '.[site]'"
        )
    from lsq_course.launch.web.site import build_site

    print("Building the site. The first time takes a minute or so.", flush=True)
    build_site(arguments.out, arguments.pyodide, arguments.homework)
    print(f"Wrote {arguments.out}. To try it, run this and open http://localhost:8000")
    print(f'  python -m http.server --bind 127.0.0.1 --directory "{arguments.out}"')
    return 0
