"""What the reader has picked so far, and the table or the problem that it leads to."""

import hashlib
import re
from dataclasses import asdict, dataclass, field, replace
from difflib import get_close_matches
from pathlib import Path, PureWindowsPath
from typing import Any

import numpy as np

from lsq_course import record
from lsq_course._files import write_whole
from lsq_course.analysis.study import Settings, Study
from lsq_course.data import AmbiguousFile, Table, load, read_table
from lsq_course.data.column import Column, shortened
from lsq_course.data.opening import read_path
from lsq_course.data.options import check_size
from lsq_course.maths import DataError

EXAMPLE, EXAMPLE_COLUMNS = "penguins", ("flipper_length", "body_mass")
UPLOADS = "my-data"  # a folder of their own, where no upload is taken for a lesson or a module
ENTRY = "files", "chooser"
COUNTER = re.compile(  # names for a column that numbers the rows: "Trial no.", "bird_id"
    r"(?i)#|(?:s|sl|sr)?[. ]*n[or°º]\.?|row name|unnamed.*|.*(?<![a-z])id|"
    r"(?:trial|run|row|index|obs|observation|sample|case|subject|participant|student|attempt|test"
    r"|reading|measurement|rep|replicate|versuch|essai)[ _]*(?:#|no\.?|nr\.?|number)?"
)


@dataclass
class Picks:
    """All that the learner's record keeps. `file` is "" for the example."""

    file: str = ""
    sheet: str = ""
    header: int = -1  # automatic
    answers: dict[str, str] = field(default_factory=dict)  # to each question about the file
    x: str = EXAMPLE_COLUMNS[0]
    y: str = EXAMPLE_COLUMNS[1]
    settings: dict[str, Any] = field(default_factory=dict)  # the report's, where not the default

    @classmethod
    def kept(cls) -> "Picks":
        """As last kept. A field of the wrong kind is passed over."""
        entry, usual = record.current().get(*ENTRY), asdict(cls())
        picks = cls(**{k: entry[k] for k, v in usual.items() if type(entry.get(k)) is type(v)})
        kinds = {k: str if v is None else type(v) for k, v in Settings()._asdict().items()}
        picks.settings = {k: v for k, v in picks.settings.items() if type(v) is kinds.get(k)}
        return picks


class Picked:
    """`table` is None while there is a `problem`. `doubts` are all the questions met."""

    def __init__(self) -> None:
        self.picks, self.unsaved = Picks.kept(), dict[str, bytes]()
        self.is_new = False  # whether the columns were picked for another table
        self.read()

    def keep(self) -> None:
        record.current().keep(*ENTRY, **asdict(self.picks))

    def upload(self, name: str, content: bytes) -> None:
        """Open an upload, and keep it in the learner's folder if there is one to write to."""
        name, folder = PureWindowsPath(name).name or "upload", record.current().folder
        try:
            check_size(len(content), "bytes")
            if folder:
                name = _store(folder / UPLOADS / name, content).relative_to(folder).as_posix()
        except (DataError, OSError):
            folder = None
        self.unsaved = {} if folder else {name: content}
        self.open(name)

    def open(self, file: str) -> None:
        """Turn to another file. It may be the last one corrected, so what still fits is kept."""
        corrected = file and self.picks.file
        self.picks = replace(self.picks, file=file) if corrected else Picks(file)
        if file and not corrected:
            self.picks.x = self.picks.y = ""
        x, self.is_new = self.picks.x, True
        self._read_file()
        fits = bool(self.doubts) if self.table is None else x in self.table.columns
        if not fits and (self.picks.sheet or self.picks.header >= 0):
            self.picks.sheet, self.picks.header = "", -1
            self._read_file()
        self._fill_in()

    def read(self, afresh: bool = False) -> None:
        """Read the file again. `afresh` lets other columns stand in for any that have gone."""
        self.is_new |= afresh
        self._read_file()
        self._fill_in()

    @property
    def offered(self) -> list[str]:
        columns = self.table.contents if self.table else ()
        return [column.name for column in columns if not _why_not(column)]

    @property
    def not_offered(self) -> list[str]:
        """Why each other column cannot be x or y."""
        return list(filter(None, map(_why_not, self.table.contents if self.table else ())))

    def study(self, with_settings: bool = True) -> Study:
        """The rows to fit, or a DataError if no line can be judged from them."""
        picks = self.picks
        if self.table is None:
            raise DataError(self.problem)
        if not (picks.x and picks.y):
            raise DataError(
                f"A fit needs two columns of numbers or dates, and this table has "
                f"{len(self.offered)}. Check the sheet, the header and the columns not on offer."
            )
        settings = Settings(**picks.settings) if with_settings else Settings()
        return Study(self.table, picks.x, picks.y, settings)

    def _fill_in(self) -> None:
        """In a new table, replace the picks that it lacks. Otherwise their loss is reported."""
        picks, table = self.picks, self.table
        if table is None or not (self.is_new or "" in (picks.x, picks.y)):
            return
        self.is_new = False
        usable = [*self.offered, *table.problems]  # one that has gained a stray word is reported
        spare = [name for name in self.offered if name not in (picks.x, picks.y)]
        needed = sum(name not in usable for name in (picks.x, picks.y))
        best = sorted(spare, key=lambda name: _measures_nothing(table, name))[:needed]
        spare = [name for name in spare if name in best] + ["", ""]
        if not (picks.x in usable and picks.y in usable):
            picks.settings = {}
        picks.x, picks.y = (name if name in usable else spare.pop(0) for name in (picks.x, picks.y))
        for name in "errors", "group":
            if picks.settings.get(name) not in table.columns:
                picks.settings.pop(name, None)

    def _read_file(self) -> None:
        self.table: Table | None = None
        self.problem, self.digest = "", ""
        self.doubts, self.sheets = list[AmbiguousFile](), list[str]()
        try:
            self.table = self._answered(self._content()) if self.picks.file else load(EXAMPLE)
        except DataError as error:
            self.problem = str(error)

    def _content(self) -> bytes:
        name, folder = self.picks.file, record.current().folder or Path()
        if name in self.unsaved:
            return self.unsaved[name]
        try:
            return read_path(name, folder)
        except DataError as error:
            paths = [*folder.glob("*"), *folder.glob(f"{UPLOADS}/*")]
            names = [p.relative_to(folder).as_posix() for p in paths if p.suffix != ".ipynb"]
            close = [] if name in names else get_close_matches(name, names, n=1, cutoff=0.7)
            raise DataError(f"{error}{''.join(f' Did you mean {c!r}?' for c in close)}") from None

    def _answered(self, content: bytes) -> Table:
        """Read with the answers given so far. Each settles only the question that it was for."""
        from lsq_course.data.delimited import is_workbook  # the readers are slow to import
        from lsq_course.data.workbook import Workbook

        picks, self.digest = self.picks, hashlib.sha256(content).hexdigest()
        # Listed first, so that another sheet can be chosen when this one cannot be read.
        self.sheets = Workbook(content).sheets if is_workbook(content) else []
        options: dict[str, Any] = {"sheet": picks.sheet} if picks.sheet else {}
        options |= {"header": picks.header} if picks.header >= 0 else {}
        while True:
            try:
                return read_table({"name": picks.file, "content": content}, quiet=True, **options)
            except AmbiguousFile as doubt:
                self.doubts.append(doubt)
                if (answer := str(picks.answers.get(doubt.doubt))) not in doubt.choices:
                    raise DataError(
                        "The file can be read in two ways. Choose one with the panel's buttons."
                    ) from None
                options[doubt.argument] = doubt.choices[answer]


def _store(path: Path, content: bytes) -> Path:
    """Where the content is kept: in an equal file that is there already, or else in a new one."""
    path.parent.mkdir(exist_ok=True)
    for other in sorted(path.parent.iterdir()):
        is_kin = other.stem.startswith(path.stem) and other.is_file()
        if is_kin and other.stat().st_size == len(content) and other.read_bytes() == content:
            return other
    path = record.free_name(path, "new") if path.exists() else path
    write_whole(path, content)
    return path


def _measures_nothing(table: Table, name: str) -> int:
    """2 for a constant column, 1 for one that only numbers the rows, and otherwise 0."""
    values = table[name]
    if np.fmin.reduce(values) == np.fmax.reduce(values):
        return 2
    is_index = name == "column 1" and "column 2" not in table  # unnamed, as pandas writes it
    is_whole = values.dtype == float and not (values % 1 > 0).any()
    return is_whole and bool(is_index or COUNTER.fullmatch(name))


def _why_not(column: Column) -> str:
    if column.problem:
        return column.problem
    if column.missing.all():
        return f"{column.name!r} is empty."
    if column.is_text:
        example = shortened(column.values[column.missing.argmin()], 30)
        return f"{column.name!r} holds text, such as {example!r}."
    return ""
