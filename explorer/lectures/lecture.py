"""A lecture is a list of scenes, and a scene is a page with its settings, a question and an answer."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from explorer.text import language

FORMAT = 1
type Words = Mapping[str, str]  # by language code


def said(words: Words) -> str:
    """In the current language, or failing that in the one it was written in."""
    return words.get(language.get()) or next(iter(words.values()), "")


@dataclass(frozen=True)
class Scene:
    title: Words
    page: str
    settings: Mapping[str, str]  # as a link carries them
    reveal: Mapping[str, str]  # what changes as the answer appears
    controls: Sequence[str] | None  # the keys of those to show; by default all
    question: Words
    answer: Words  # may quote the panel's facts as {name}
    notes: Words


@dataclass(frozen=True)
class Lecture:
    title: Words
    scenes: Sequence[Scene]
