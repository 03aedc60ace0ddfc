"""Pyodide's runtime and the wheels that the course needs, fetched once and checked."""

import hashlib
import json
import shutil
import sys
from collections.abc import Callable, Iterable
from http.client import HTTPException
from importlib import metadata
from pathlib import Path
from typing import Any
from urllib.request import urlopen
from zipfile import Path as ZipPath

from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from lsq_course import DataError
from lsq_course.launch.web.cache import cached, digest, run

# The kernel is fetched and never installed, as its extension would log errors in JupyterLab.
KERNEL = "jupyterlite-pyodide-kernel==0.9.0"
VERSION = "314.0.8"  # the Pyodide that this kernel expects
ADDRESS = f"https://cdn.jsdelivr.net/pyodide/v{VERSION}/full"
LOCK = "pyodide-lock.json"  # it gives each wheel's SHA-256, but not the runtime's
RUNTIME = {
    "pyodide.mjs": "1bb8cc14f9405aaa7cd4e00c12edd0a8539de9cc026618d6ee5a9663f367dc70",
    "pyodide.asm.mjs": "22514b8be6980e28a02c8b1d6387ce8dfe666fc4edf8d547cff5dce29ff4d972",
    "pyodide.asm.wasm": "e14d49ceca9b4a0e274ea918f3a898de2d3880b6e5573a6cfe1a2267ecc70329",
    "python_stdlib.zip": "2bd3394a145bfbbe5bbc9d9d6ab9136abbb986c6fef6c142b3a2962227aa5c28",
}


class Distribution:
    """Pyodide's distribution, at a web address or in a folder."""

    def __init__(self, source: str = ADDRESS) -> None:
        self.source = source
        self._remote = source.startswith(("https://", "http://"))
        self.info, self._packages = self._parse(self._file(LOCK, source, self._parse).read_bytes())
        self.runtime = {name: self._hashed(name, sha256) for name, sha256 in RUNTIME.items()}

    def wheels(self, names: Iterable[str]) -> dict[str, Path]:
        """The wheels of these distributions, and of all that they need.

        Each is Pyodide's if that is new enough, and otherwise pip's, at the version installed here.
        """
        required = self._required(metadata.requires("lsq-course"))
        ours = {canonicalize_name(requirement.name): requirement for requirement in required}
        waiting = [ours.get(canonicalize_name(name), Requirement(name)) for name in names]
        found: dict[str, Path] = {}
        while waiting:
            wanted = waiting.pop(0)
            if (name := canonicalize_name(wanted.name)) in found:
                continue
            locked = self._packages.get(name)
            if locked and wanted.specifier.contains(locked["version"], prereleases=True):
                found[name] = self._hashed(locked["file_name"], locked["sha256"])
                waiting += map(Requirement, locked["depends"])
            else:
                found[name] = self._from_pip(_as_installed(name))
                about = next(p for p in ZipPath(found[name]).iterdir() if p.suffix == ".dist-info")
                waiting += self._required(metadata.PathDistribution(about).requires)
        return found

    def kernel(self) -> Path:
        """The folder of the kernel's JupyterLite extension."""
        wheel = self._from_pip(KERNEL)
        folder = cached(wheel.stem, lambda to: shutil.unpack_archive(wheel, to, "zip"))
        return next(folder.rglob("package.json")).parent

    def _required(self, lines: list[str] | None) -> list[Requirement]:
        python = self.info["python"]
        there = {"sys_platform": "emscripten", "platform_system": "Emscripten", "extra": ""}
        there |= {"python_full_version": python, "python_version": python.rpartition(".")[0]}
        every = map(Requirement, lines or [])
        return [each for each in every if not each.marker or each.marker.evaluate(there)]

    def _from_pip(self, pin: str) -> Path:
        command = [sys.executable, "-m", "pip", "download", pin, "--no-deps", "--only-binary=:all:"]
        command += [f"--platform=pyemscripten_{self.info['abi_version']}_wasm32"]
        command += [f"--python-version={self.info['python']}", "--dest"]
        folder = cached(f"{pin}-{VERSION}", lambda to: run(f"download {pin}", *command, to))
        return next(folder.glob("*.whl"))

    def _file(self, name: str, key: str, check: Callable[[bytes], object]) -> Path:
        """A file that passes `check`. Only then is a download cached, under `key`."""

        def checked() -> bytes:
            check(content := self._read(name))
            return content

        if self._remote:
            return cached(digest(key), lambda to: (to / name).write_bytes(checked())) / name
        checked()
        return Path(self.source, name).resolve()

    def _hashed(self, name: str, sha256: str) -> Path:
        def check(content: bytes) -> None:
            if hashlib.sha256(content).hexdigest() != sha256:
                raise DataError(
                    f"{name} from {self.source} has the wrong SHA-256. "
                    f"It is damaged, or not from Pyodide {VERSION}."
                )

        return self._file(name, sha256, check)

    def _parse(self, content: bytes) -> tuple[dict[str, str], dict[str, Any]]:
        try:
            lock = json.loads(content)
            return lock["info"], {canonicalize_name(n): p for n, p in lock["packages"].items()}
        except (ValueError, LookupError, TypeError, AttributeError):
            raise DataError(f"{LOCK} from {self.source} is not Pyodide's lock file.") from None

    def _read(self, name: str) -> bytes:
        try:
            if not self._remote:
                return Path(self.source, name).read_bytes()
            with urlopen(f"{self.source.rstrip('/')}/{name}", timeout=60) as response:
                return bytes(response.read())
        except (OSError, HTTPException) as error:
            reason = getattr(error, "strerror", None) or error
            raise DataError(
                f"Could not get {name} from {self.source} ({reason}). "
                f"--pyodide takes a folder that holds Pyodide {VERSION}, unpacked."
            ) from None


def _as_installed(name: str) -> str:
    try:
        return f"{name}=={metadata.version(name)}"
    except metadata.PackageNotFoundError:
        return name
