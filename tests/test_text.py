from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir

import explorer
from explorer.text import LANGUAGES, catalogue, number

TRANSLATED = [code for code in LANGUAGES if code != "en"]


@pytest.fixture(scope="module")
def messages():
    found = extract_from_dir(Path(explorer.__file__).parent, keywords={"_": None, "N_": None})
    return {message: filename for filename, _line, message, *_rest in found}


def placeholders(message):
    return {name for _text, name, _format, _conversion in Formatter().parse(message) if name}


@pytest.mark.parametrize("code", TRANSLATED)
def test_every_message_is_translated(code, messages):
    missing = [f"{file}: {message}" for message, file in messages.items() if not catalogue(code).get(message)]
    assert not missing, "\n".join(missing)


@pytest.mark.parametrize("code", TRANSLATED)
def test_no_translation_is_left_over(code, messages):
    assert sorted(set(catalogue(code)) - set(messages)) == []


@pytest.mark.parametrize("code", TRANSLATED)
def test_translations_keep_their_placeholders(code):
    assert [en for en, other in catalogue(code).items() if placeholders(en) != placeholders(other)] == []


@pytest.mark.parametrize(
    ("value", "shown"),
    [
        (18.1177959, "18.12"),
        (26707, "26,707"),
        (-0.0, "0"),
        (1e-5, "1e-05"),
        (3e15, "3e+15"),
        (float("nan"), "—"),
    ],
)
def test_numbers_are_short(value, shown):
    assert number(value) == shown
