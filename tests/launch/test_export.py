import pytest

from lsq_course.launch.export import clean_html


@pytest.mark.parametrize(
    "markup",
    [
        '<details><summary style="cursor:pointer">Hint</summary><p>Add.</p></details>',
        '<h2 id="Recap">Recap</h2><table><tbody><tr><td>1</td></tr></tbody></table>',
        '<img alt="Your line" src="data:image/png;base64,AAAA">',
    ],
)
def test_a_lessons_markup_is_kept(markup):
    assert clean_html(markup) == markup


@pytest.mark.parametrize(
    "markup",
    [
        "<script>attack()</script>",
        '<img src="x" onerror="attack()">',
        '<a href="javascript:attack()">a</a>',
        '<a href=" Da\tta:text/html,attack">a</a>',
        '<p style="background: url(attack)">a</p>',
    ],
)
def test_nothing_that_runs_or_fetches_is_kept(markup):
    assert "attack" not in clean_html(markup)
