"""What `grade` promises of a whole class."""

CANVAS = """Student,ID,SIS User ID,SIS Login ID,Section,HW 1 (8)
    Points Possible,,,,,6
Done,101,001,s1,A,
Unmarked,102,002,s2,A,
Held,103,003,s3,A,
Absent,104,004,s4,A,
"""


def test_no_unfinished_score_reaches_a_gradebook(with_written):
    room = with_written
    room.hand_in("a_101_1_hw1.ipynb", room.run_notebook("s1", ice_cream=""))
    room.hand_in("b_102_2_hw1.ipynb", room.run_notebook("s2"))
    room.hand_in("c_103_3_hw1.ipynb", room.notebook("s3", ice_cream=""))
    rows = room.grade(roster=room.hand_in("../export.csv", CANVAS), recorded=True)
    statuses = [row["status"] for row in rows.values()]
    assert statuses == ["graded", "needs marking", "needs review", "absent"]
    sent = {row["ID"]: row["HW 1 (8)"] for row in room.read(room.results / "canvas.csv")}
    assert {user: score for user, score in sent.items() if user and score} == {"101": "4"}


def test_grading_only_the_late_folder_loses_nobody(five):
    five.hand_in("s1.ipynb", five.run_notebook("s1", kettle_line="kettle_line = 0, 0"))
    five.grade()
    page = (five.results / "feedback" / "s1.html").read_bytes()
    (five.inbox / "s1.ipynb").unlink()
    late = five.hand_in("../late/s2.ipynb", five.run_notebook("s2")).parent
    assert [row["score"] for row in five.grade(late).values()] == ["8", "10"]
    assert (five.results / "feedback" / "s1.html").read_bytes() == page
    assert list(five.grade(late, afresh=True)) == ["s2"]


def test_a_mark_for_a_notebook_with_no_outputs_does_not_outlive_its_mending(five):
    five.hand_in("s1.ipynb", five.notebook("s1"))
    five.grade(recorded=True)
    asked = five.marks.read_text(encoding="utf-8-sig")
    five.marks.write_text(asked.replace(",,2,", ",0,2,"), encoding="utf-8")
    assert five.grade(recorded=True)["s1"]["score"] == "0"
    five.hand_in("s1.ipynb", five.run_notebook("s1"))
    assert five.grade(recorded=True)["s1"]["status"] == "needs review"
