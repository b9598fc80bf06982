"""Every panel, on every table, along seeded random walks and from damaged links."""

import os
import random
from pathlib import Path

import orjson
import pytest
from cachetools import LRUCache
from hypothesis import given, settings
from hypothesis import strategies as st

from explorer.charts.wire import Parts
from explorer.errors import ExplorerError
from explorer.learning.steps import last
from explorer.panels.messages import messages
from explorer.panels.pages import PAGES, open_panel
from explorer.panels.shelf import Shelf
from explorer.panels.view import View
from explorer.settings import SETTINGS
from explorer.tables.builtin import BUILTINS
from explorer.text import LANGUAGES, speaking

PANELS = [(name, panel.name) for name, page in PAGES.items() for panel in page.panels]
EXAMPLES = Shelf([Path(__file__).parents[2] / "data"])
WALKS = int(os.environ.get("ML_EXPLORER_WALKS", "12"))


@pytest.fixture(autouse=True)
def faults_are_raised(monkeypatch):
    def explain(error):
        if not isinstance(error, ExplorerError):
            raise error
        return str(error)

    monkeypatch.setattr("explorer.panels.messages.explain", explain)


def first_states(page, query, shelf=EXAMPLES, most=3):
    """The last of the first few states: slow work need not finish to show that it is under way."""
    message = [*zip(range(most), messages(PAGES[page], View(query, shelf)), strict=False)][-1][1]
    state = orjson.loads(message.state)
    assert state["caption"] and " nan" not in state["caption"]
    assert message.size() < 1_000_000
    return state


def refusals(query, shelf=EXAMPLES):
    """A tab may decline a table that it has no meaning for; a page's first may not."""
    states = {(page, tab): first_states(page, query | {"tab": tab}, shelf) for page, tab in PANELS}
    firsts = [(name, page.panels[0].name) for name, page in PAGES.items()]
    return {each: states[each]["caption"] for each in firsts if states[each]["error"]}


@pytest.mark.parametrize("table", [*BUILTINS, *EXAMPLES.served()])
def test_built_in_and_example_tables(table):
    assert refusals({"table": table}) == {}


@pytest.mark.parametrize("table", ["iris", "moons"])
@pytest.mark.parametrize(("page", "tab"), PANELS)
def test_a_picture_that_is_due_at_once_still_ends_the_same(page, tab, table, monkeypatch):
    def states(seconds):
        monkeypatch.setattr("explorer.panels.messages._finished", LRUCache(10**9))
        monkeypatch.setattr("explorer.panels.sharing._jobs", LRUCache(10**9))
        found = messages(PAGES[page], View({"tab": tab, "table": table}), patience=seconds)
        return [orjson.loads(message.state) for message in found]

    monkeypatch.setattr("explorer.learning.steps.LEAST_SECONDS", 0)
    hurried, calm = states(0), states(60)
    assert all(state["caption"] and " nan" not in state["caption"] for state in hurried)
    assert (hurried[-1]["caption"], hurried[-1]["readouts"]) == (calm[-1]["caption"], calm[-1]["readouts"])
    assert hurried[0]["progress"] == 0 or tab != "race"


def test_reference_tables(reference_tables):
    shelf = Shelf([reference_tables])
    for expected in orjson.loads((reference_tables / "expected.json").read_bytes()):
        assert refusals({"table": f"file:{expected['file']}"}, shelf) == {}, expected["file"]


@pytest.mark.parametrize(
    "text",
    ["x,y\n1,3\n2,5\n3,8\n4,9\n5,11", "c,y\na,1\nb,2\na,4\nb,3\nc,9\na,2", "x,y\n1,7\n2,7\n4,7\n8,7\n9,7",
     "x,y\n1,a\n2,b\n3,a\n5,b\n7,a\n8,b", "x,z,y\n1,,2\n2,,3\n,1,5\n4,2,4\n9,,1",
     "x,y\n1e20,1\n2e20,2\n5e20,3\n1,4", "x,y\n1.5,4\n2.5,4",
     "x,z,y\n.5,0,a\n.1,0,a\n.2,0,b\n.8,0,b\n.3,0,a\n.9,0,a\n.4,0,b\n.7,1.5,a\n.6,0,a\n.0,0,b"],
)  # fmt: skip
def test_tiny_and_degenerate_tables(text, tmp_path):
    (tmp_path / "t.csv").write_text(text)
    assert ("descent", "descent") not in refusals({"table": "file:t.csv"}, Shelf([tmp_path]))


CELLS = [[7], [0, 1], [0] * 9 + [5], [1e15, -3e15, 2e15], [1e-15, 4e-15, 9e-16], [1e9 + 0.1, 1e9 + 0.2, 1e9],
         ["", "", 0.3, 0.8], range(100), "ab", "abcdefghijkl", ["a"] * 9 + ["<b>", "c"]]  # fmt: skip


@pytest.mark.parametrize("seed", range(WALKS))
def test_odd_tables_give_a_result_or_a_message(seed, tmp_path):
    chance = random.Random(seed)
    columns = dict(zip("wxyz", chance.choices(CELLS, k=chance.randint(2, 4)), strict=False))
    rows = [[chance.choice(cells) for cells in columns.values()] for _row in range(chance.randint(2, 25))]
    (tmp_path / "t.csv").write_text("\n".join(",".join(map(str, row)) for row in [columns, *rows]))
    for page, tab in PANELS:
        first_states(page, {"table": "file:t.csv", "tab": tab}, Shelf([tmp_path]))


@pytest.mark.parametrize("seed", range(WALKS))
def test_random_walks(seed):
    chance = random.Random(seed)
    query = {"table": chance.choice([*BUILTINS, *EXAMPLES.served()])}
    for page, tab in chance.choices(PANELS, k=4):
        query["tab"] = tab
        for _move in range(4):
            with speaking(chance.choice(list(LANGUAGES))):
                first_states(page, query, most=2)
            view = View(query, EXAMPLES)
            try:
                controls = open_panel(PAGES[page], view).controls(view)
            except ExplorerError:
                break
            for control in chance.sample(list(controls), min(2, len(controls))):
                query |= {**control.also, control.key: chance.choice(control.values)}


ODD = [
    "",
    "0",
    "1",
    "2",
    "-1",
    "0.5",
    "1e30",
    "1e999",
    "nan",
    "[]",
    "{}",
    '[""]',
    "[1,2]",
    '{"City":["A"]}',
    "City",
    "Salary",
]


@settings(max_examples=10 * WALKS)
@given(
    panel=st.sampled_from(PANELS),
    query=st.dictionaries(
        st.sampled_from(sorted(SETTINGS)), st.sampled_from(ODD) | st.text(max_size=6), min_size=4, max_size=25
    ),
)
def test_any_link_gives_a_result_or_a_message(panel, query):
    first_states(panel[0], query | {"tab": panel[1]}, most=1)
    assert View(View(query).query).query == View(query).query


@pytest.mark.parametrize(("page", "tab"), PANELS)
def test_the_stage_gets_just_what_the_chart_functions_give(page, tab, monkeypatch):
    monkeypatch.setattr(
        "explorer.panels.messages._finished", LRUCache(10**8)
    )  # an old state has old fit times
    view = View({"tab": tab})
    message, parts = last(messages(PAGES[page], view)), Parts()
    sent = orjson.loads(message.state)["pictures"]

    def whole(pictures, by_id):
        ids = [
            each
            for picture in pictures
            for each in [picture.get("base") or picture["sheet"], *picture.get("marks", ())]
        ]
        return [orjson.loads(by_id[each]) for each in ids]

    figures = [parts.picture(each) for each in last(open_panel(PAGES[page], view).draw(view)).pictures]
    assert whole(sent, message.parts) == whole(figures, parts.by_id)
