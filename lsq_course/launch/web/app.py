"""JupyterLite itself: a page for a notebook, one for the list of files, and one for a text file."""

import json
import shutil
import sys
from collections.abc import Iterable
from importlib.metadata import version
from pathlib import Path
from tempfile import TemporaryDirectory
from typing import Any

from lsq_course.launch.web.cache import cached, digest, run

APPS = ["notebooks", "tree", "edit"]
LAB = Path(__file__).parents[1] / "jupyter"  # the settings and the extension that JupyterLab gets
KERNEL = "@jupyterlite/pyodide-kernel-extension"
# The kernel would install these as it starts. Those that it needs are in the packs.
PREINSTALLED = ["micropip", "piplite", "ipykernel", "comm", "pyodide-kernel", "jedi", "ipython"]
UNUSED = [
    *(f"@jupyterlab/{name}-extension" for name in ("mermaid", "vega5", "celltags", "toc")),
    "@jupyterlab/notebook-extension:toc",
    "@jupyter-notebook/console-extension",
    "@jupyter-notebook/tree-extension:load-plugins",
    *(
        f"@jupyter-notebook/notebook-extension:{name}"
        for name in ("checkpoints", "kernel-logo", "kernel-status", "tab-icon", "trusted")
    ),
    "@jupyter-notebook/notebook-extension:scroll-output",
    "@jupyterlite/notebook-application-extension:logo",
]


def write_app(out: Path, others: Iterable[Path]) -> None:
    """Write JupyterLite, with the course's extension and those in these folders and wheels."""
    ours = sorted(LAB.glob("labextensions/*"))
    extensions = [str(path) for path in (*ours, *sorted(others))]
    options = {"apps": APPS, "no_sourcemaps": True, "no_unused_shared_packages": True}
    options |= {"ignore_sys_prefix": True, "federated_extensions": extensions}

    def build(to: Path) -> None:
        with TemporaryDirectory() as scratch:
            config = json.dumps({"LiteBuildConfig": options})
            Path(scratch, "jupyter_lite_config.json").write_text(config, encoding="utf-8")
            command = [sys.executable, "-m", "jupyterlite_core", "build", "--output-dir", str(to)]
            run("build JupyterLite", *command, cwd=Path(scratch))

    sources = [p.read_bytes() for folder in ours for p in sorted(folder.rglob("*")) if p.is_file()]
    key = digest(options, version("jupyterlite-core"), *sources)
    shutil.copytree(cached(f"app-{key}", build), out, dirs_exist_ok=True)
    config = _read(out / "jupyter-lite.json")
    config["jupyter-config-data"] |= _settings()
    (out / "jupyter-lite.json").write_text(json.dumps(config), encoding="utf-8")
    for folder in "", *APPS:  # JupyterLite asks for these, and the browser logs any that is missing
        (out / folder / "overrides.json").write_text("{}")


def _settings() -> dict[str, Any]:
    overrides = _read(LAB / "labconfig" / "default_setting_overrides.json")
    del overrides["@jupyterlab/apputils-extension:notification"]
    overrides["@jupyterlab/notebook-extension:tracker"]["autoStartDefaultKernel"] = True
    overrides["@jupyterlab/apputils-extension:themes"] = {"adaptive-theme": True}
    overrides["@jupyter-notebook/application-extension:top"] = {"visible": "yes"}  # under our bar
    kernel = {
        "pyodideUrl": "./course/python.js",
        "disablePyPIFallback": True,
        "loadPyodideOptions": {"packages": PREINSTALLED},
    }
    return {
        "appName": "Least squares",
        "appUrl": "./tree",
        "faviconUrl": "./course/icon.svg",
        "contentsAllJsonFile": "all.json",
        "exposeAppInBrowser": True,
        "disabledExtensions": [
            *UNUSED,
            *_read(LAB / "labconfig" / "page_config.json")["disabledExtensions"],
        ],
        "litePluginSettings": {f"{KERNEL}:kernel": kernel},
        "settingsOverrides": overrides,
    }


def _read(path: Path) -> Any:
    return json.loads(path.read_bytes())
