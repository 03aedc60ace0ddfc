"""The marking screen, in Chromium and over HTTP."""

import base64
import csv
import io
import json
import os
import shutil
import threading
from http.client import HTTPConnection
from pathlib import Path

import pytest
from axe_playwright_python.sync_playwright import Axe
from PIL import Image
from playwright.sync_api import expect, sync_playwright

from lsq_course.cli import main
from lsq_course.homework.marking.marks import MarkingSheet
from lsq_course.homework.screen.server import Screen
from lsq_course.homework.setting.assignment import Assignment
from tools.lab import CHROMIUM

ANSWERS = {
    "s001": "The sun.",
    "s002": "The  sun.",
    "s003": r"No: $\hat\beta_1$ is not a cause, at $5 a cone. ![](attachment:sun.png)",
    "s004": "<img src=x onerror='window.ran=1'><script>window.ran=1</script> " + "and so on " * 9,
}


@pytest.fixture
def room(with_written):
    picture = io.BytesIO()
    Image.new("RGB", (30, 20), "gold").save(picture, "png")
    for student, text in ANSWERS.items():
        notebook = json.loads(with_written.notebook(student, ice_cream=text))
        for cell in notebook["cells"]:
            if "sun.png" in cell["source"]:
                png = base64.b64encode(picture.getvalue()).decode()
                cell["attachments"] = {"sun.png": {"image/png": png}}
        with_written.hand_in(f"{student}.ipynb", json.dumps(notebook))
    with_written.hand_in("s005.ipynb", with_written.notebook("s050", ice_cream="The sun."))
    with_written.grade(roster=with_written.hand_in("../roster.csv", "\n".join([*ANSWERS, "s005"])))
    return with_written


@pytest.fixture
def screen(room):
    with Screen(room.folder) as server:
        thread = threading.Thread(target=server.serve_forever, args=[0.05])
        thread.start()
        yield server
        server.shutdown()
        thread.join()


def post(screen, path, **asked):
    connection = HTTPConnection(*screen.server_address)
    connection.request("POST", path.format(screen.token), json.dumps(asked))
    response = connection.getresponse()
    return response.status, json.loads(response.read())


def enter(screen, student, mark, comment="", seen=("", "")):
    items = post(screen, "/{}/list", name="ice_cream")[1]["items"]
    seen = {item["id"]: seen for item in items if item["label"] == student}
    return post(screen, "/{}/enter", name="ice_cream", seen=seen, mark=mark, comment=comment)


def marks(room):
    return {row["student"][3:]: row["mark"] for row in room.read(room.marks) if row["mark"]}


def test_it_listens_on_loopback_behind_a_token(screen):
    assert screen.server_address[0] == "127.0.0.1"
    statuses = [post(screen, path, name="")[0] for path in ("/list", "/guess/list", "/{}/list")]
    assert statuses == [403, 403, 200]


def test_edits_made_elsewhere_are_kept(room, screen):
    assert enter(screen, "s001", "2")[0] == 200
    rows = [row | {"marker": "TA"} for row in room.read(room.marks)]
    next(row for row in rows if row["student"] == "ID s002")["mark"] = "0.5"
    with room.marks.open("w", encoding="utf-8", newline="") as file:
        writer = csv.DictWriter(file, list(rows[0]))
        writer.writeheader()
        writer.writerows(reversed(rows))
    assert enter(screen, "s003", "1")[0] == 200
    status, message = enter(screen, "s002", "2")
    assert (status, "marked elsewhere meanwhile: 0.5" in message) == (409, True)
    assert marks(room) == {"s001": "2", "s002": "0.5", "s003": "1"}
    assert {row["marker"] for row in room.read(room.marks)} == {"TA"}


def test_saving_a_mark_does_not_load_the_class_again(screen):
    graded = screen.desk.graded
    assert enter(screen, "s001", "2")[0] == 200
    assert screen.desk.graded is graded


def test_full_marks_can_be_given_where_the_points_are_not_round(room, screen):
    assert main(["amend", str(room.folder), "ice_cream", "--points", str(2 / 3)]) == 0
    assert enter(screen, "s001", "0.67")[0] == 200


def test_a_slip_or_an_open_spreadsheet_saves_nothing(room, screen):
    assert "from 0 to 2" in enter(screen, "s001", "12")[1]
    room.marks.with_name(".~lock.marks.csv#").touch()
    assert "open in a spreadsheet" in enter(screen, "s001", "1")[1]
    assert marks(room) == {}


def test_a_mark_for_work_that_was_replaced_meanwhile_is_refused(room, screen):
    items = post(screen, "/{}/list", name="ice_cream")[1]["items"]
    seen = {item["id"]: ["", ""] for item in items if item["label"] == "s001"}
    room.hand_in("s001.ipynb", room.notebook("s001", ice_cream="Second thoughts."))
    room.grade()
    status, message = post(screen, "/{}/enter", name="ice_cream", seen=seen, mark="0", comment="")
    assert (status, "replaced" in message, marks(room)) == (409, True, {})


def test_every_item_can_be_shown_and_work_with_no_id_can_be_read(room, screen):
    room.hand_in("anon.ipynb", room.notebook("", ice_cream="Written by nobody."))
    room.hand_in("scan.pdf", "%PDF")
    room.hand_in("s001/again.ipynb", room.notebook("s001", kettle_line="kettle_line = ("))
    room.hand_in("s002.ipynb", room.notebook("s002", kettle_line="import absent\nkettle_line = 1"))
    room.hand_in("s003.ipynb", room.notebook("s003", kettle_line="kettle_line = 1"))
    room.grade()
    shown = "".join(
        post(screen, "/{}/show", name=name, item_id=item["id"])[1]
        for name in ("total", "kettle_line")
        for item in post(screen, "/{}/list", name=name)[1]["items"]
    )
    for text in "Written by nobody.", "not a notebook", "accept 2", "no points to offer", "So far":
        assert text in shown


def test_after_new_points_a_mark_shows_as_it_counts_and_an_old_page_is_refused(room, screen):
    items = enter(screen, "s001", "1.5")[1]["items"]
    assert main(["amend", str(room.folder), "ice_cream", "--points", "4"]) == 0
    seen = {item["id"]: ["", ""] for item in items if item["label"] == "s002"}
    assert post(screen, "/{}/enter", name="ice_cream", seen=seen, mark="2", comment="")[0] == 409
    assert enter(screen, "s001", "3", "Good.", seen=("3", ""))[0] == 200
    assert main(["return", str(room.folder)]) == 0
    assert room.read(room.results / "grades.csv")[0]["score"] == "7"


@pytest.mark.skipif(not CHROMIUM and not os.environ.get("CI"), reason="needs Chromium")
def test_a_class_is_marked_by_keyboard(room, screen):
    with sync_playwright() as play, play.chromium.launch(executable_path=CHROMIUM) as browser:
        page, errors = browser.new_page(), []
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(screen.url)
        keys, who, item = page.keyboard, page.locator("#who"), page.locator("#item")

        expect(item).to_contain_text("s050, is not the sender's")
        keys.type("-1\n")
        expect(item).to_contain_text("Go on to 3.")
        keys.press("Enter")
        expect(who).to_have_text("3 alike: s001, …")
        expect(page.locator("#guide")).to_contain_text("Marking guide")
        keys.type("1.1.\n")
        expect(page.locator("#error")).to_contain_text("Not saved")
        expect(who).to_have_text("3 alike: s001, …")
        keys.type("1 Say why.\n")

        expect(item).to_contain_text("at $5 a cone")
        expect(item.locator("math")).to_have_count(1)
        expect(item.locator("img")).to_have_js_property("naturalWidth", 30)
        assert not Axe().run(page).response["violations"]
        keys.type("qzf")  # the last comment, then undo, then full marks
        expect(item).to_contain_text("<script>")
        keys.type("q")
        expect(item).to_contain_text("Finish")
        expect(page.locator("#saved")).to_have_text("0 to go")
        keys.press("ArrowUp")
        page.fill("#mark", "0.5")
        keys.press("Control+Enter")
        expect(page.locator("#list")).to_contain_text("s001, …0.5")
        assert (page.evaluate("window.ran"), errors) == (None, [])

        page.reload()
        expect(page.locator("#offers")).to_contain_text("0.5Say why.")
        page.click("#finish")
        expect(page.locator("body")).to_contain_text("The results are written")
        scores = [row["score"] for row in room.read(room.results / "grades.csv")]
        assert scores == ["4.5", "4.5", "6", "4.5", "3.5"]

        email = "a.student.with.a.remarkably.long.name.indeed@students.university.example.org"
        room.hand_in("long.ipynb", room.notebook(email, ice_cream="$$" + "x_i + " * 60 + "1$$"))
        room.grade()
        page.set_viewport_size({"width": 320, "height": 600})
        for path in room.results / "report.html", *room.results.glob("feedback/a.*"):
            page.goto(path.as_uri())
            assert page.evaluate("document.documentElement.scrollWidth") == 320


def test_an_editor_that_saves_an_older_copy_undoes_no_mark(room, screen, capsys):
    enter(screen, "s001", "1")
    older = room.marks.read_text(encoding="utf-8")
    enter(screen, "s001", "1.5", seen=("1", ""))
    enter(screen, "s002", "2", "Good.")
    enter(screen, "s003", "2")
    edited = older.replace("s003,ice_cream,,", "s003,ice_cream,0,")
    room.marks.write_text(edited, encoding="utf-8")
    assert main(["return", str(room.folder)]) == 0
    assert "put back: 2" in capsys.readouterr().out
    assert marks(room) == {"s001": "1.5", "s002": "2", "s003": "0"}

    cleared = room.marks.read_text(encoding="utf-8").replace("ice_cream,1.5,", "ice_cream,,")
    room.marks.write_text(cleared, encoding="utf-8")
    assert main(["return", str(room.folder)]) == 0
    assert marks(room) == {"s002": "2", "s003": "0"}


def test_a_journal_of_format_1_still_opens(room):
    """Never regenerate journal_1.json."""
    shutil.copy(Path(__file__).with_name("journal_1.json"), room.marks.with_name("journal.json"))
    assert main(["return", str(room.folder)]) == 0
    assert marks(room) == {"0109": "0"}


def test_a_new_picture_under_the_old_name_is_new_work(room, screen):
    enter(screen, "s003", "0")
    assert room.grade()["s003"]["status"] == "graded"
    notebook = json.loads((room.inbox / "s003.ipynb").read_bytes())
    (pasted,) = (cell["attachments"] for cell in notebook["cells"] if "attachments" in cell)
    pasted["sun.png"]["image/png"] += "AAAA"
    room.hand_in("s003.ipynb", json.dumps(notebook))
    assert "changed since it was marked 0" in room.grade()["s003"]["notes"]


def test_gradescope_gets_the_marks_that_an_older_sheet_lacks(room, screen, tmp_path):
    enter(screen, "s001", "1")
    older = room.marks.read_text(encoding="utf-8")
    enter(screen, "s002", "2")
    room.marks.write_text(older, encoding="utf-8")
    assert main(["gradescope", str(room.folder)]) == 0
    shutil.unpack_archive(room.marks.with_name("gradescope.zip"), tmp_path / "sent")
    assert MarkingSheet(Assignment.load(tmp_path / "sent" / "assignment")).restored == 1
