"""Lesson 10 on another day."""

from playwright.sync_api import expect

LESSON = "10_your_own_data.ipynb"


def test_the_file_and_columns_outlive_the_server_and_a_missing_file_stops(lab, tmp_path):
    (path := tmp_path / "spring.csv").write_text("n,force,length\n1,2,5\n2,4,9.1\n3,5,11\n4,9,19\n")
    with lab.open(LESSON) as notebook:
        notebook.run_all()
        panel = notebook.page.locator(".lsq-chooser")
        with notebook.page.expect_file_chooser() as dialog:
            panel.get_by_role("button", name="Upload a file").click()
        dialog.value.set_files(path)
        expect(panel.get_by_role("status")).to_contain_text("x = n and y = force")
        panel.get_by_label("y, to be predicted").select_option("length")
        expect(notebook.page.locator(".lsq-report")).to_contain_text("length = ")
        notebook.save()
    saved = notebook.path.read_text(encoding="utf-8")
    assert "Among 4 observations" in saved and "Among 342" not in saved

    lab.restart()
    with lab.open(LESSON, remember=True) as notebook:
        notebook.run_all()
        assert notebook.evaluate("x.tolist(), y.tolist()") == repr(
            ([1.0, 2.0, 3.0, 4.0], [5.0, 9.1, 11.0, 19.0])
        )
        (lab.folder / "my-data" / "spring.csv").unlink()
        notebook.page.evaluate(
            "jupyterapp.commands.execute('notebook:run-all-cells').catch(() => {})"
        )
        error = notebook.page.locator(
            "[data-mime-type$='stderr'], [data-mime-type$='jupyter.error']"
        )
        expect(error.first).to_contain_text("Cannot open 'my-data/spring.csv'")
        expect(notebook.page.locator(".lsq-report")).to_have_count(0)
