"""Lecture files: TOML to a `Lecture`, and a view to a scene. Reading one runs no code."""

import json
import tomllib
from collections.abc import Mapping
from contextlib import suppress
from typing import Any

import tomli_w

from explorer.errors import ExplorerError, require_choice
from explorer.lectures.lecture import FORMAT, Lecture, Scene, Words
from explorer.panels.pages import PAGES, open_panel
from explorer.panels.shelf import SERVED, UPLOADED
from explorer.panels.view import View
from explorer.settings import SETTINGS, parse_link
from explorer.settings.general import LANGUAGE, TAB, TABLE
from explorer.settings.lecture import LECTURE, MOST_SCENES, SCENE
from explorer.tables.builtin import BUILTINS
from explorer.text import LANGUAGES, _

MOST_BYTES = 1_000_000
_SCENE_KEYS = ("title", "page", "settings", "reveal", "controls", "question", "answer", "notes")
_OF_THE_PRESENTER = (LANGUAGE.key, LECTURE.key, SCENE.key)


def read_lecture(content: bytes) -> Lecture:
    if len(content) > MOST_BYTES:
        raise ExplorerError(_("A lecture file can be 1 MB at most."))
    try:
        file = tomllib.loads(content.decode("utf-8-sig"))
    except (ValueError, RecursionError) as error:
        raise ExplorerError(_("A lecture must be TOML, saved as UTF-8. {problem}", problem=error)) from None
    if file.get("format") != FORMAT:
        raise ExplorerError(
            _("This release reads lectures that begin with format = {format}.", format=FORMAT)
        )
    for key in file:
        require_choice(_("A key of the lecture"), key, ("format", "title", "settings", "scene"))
    scenes = file.get("scene")
    if not isinstance(scenes, list) or not 1 <= len(scenes) <= MOST_SCENES:
        raise ExplorerError(_("A lecture needs 1 to {most} scenes, each under [[scene]].", most=MOST_SCENES))
    common = _settings(file, "settings")
    return Lecture(
        _words(file, "title"), [_numbered(at + 1, scene, common) for at, scene in enumerate(scenes)]
    )


def scene_text(page: str, view: View) -> str:
    """The view as a scene, to paste at the end of a lecture file."""
    panel = open_panel(PAGES[page], view)
    query = {key: text for key, text in view.query.items() if key not in _OF_THE_PRESENTER}
    scene = {"title": _(panel.title), "page": page, "question": "", "answer": "", "notes": ""}
    lines = tomli_w.dumps(scene) + "".join(
        f"settings.{tomli_w.dumps({key: _readable(key, text)})}" for key, text in query.items()
    )
    with suppress(ExplorerError):
        lines += f"controls = {json.dumps([control.key for control in panel.controls(view)])}\n"
        if facts := next(panel.draw(view)).facts:
            lines += " ".join(["#", _("The answer can quote:"), *(f"{{{name}}}" for name in facts)]) + "\n"
    return f"[[scene]]\n{lines}"


def _readable(key: str, text: str) -> Any:
    value = SETTINGS[key].parse(text)
    return value if isinstance(value, int | float) else text


def _numbered(number: int, scene: Any, common: Mapping[str, str]) -> Scene:
    try:
        return _scene(scene, common)
    except ExplorerError as error:
        raise ExplorerError(_("Scene {number}: {problem}", number=number, problem=error)) from None


def _scene(scene: Any, common: Mapping[str, str]) -> Scene:
    if not isinstance(scene, dict):
        raise ExplorerError(_("Write it under [[scene]]."))
    for key in scene:
        require_choice(_("A key"), key, _SCENE_KEYS)
    require_choice("page", scene.get("page", ""), PAGES)
    settings, reveal = {**common, **_settings(scene, "settings")}, _settings(scene, "reveal")
    for tab in filter(None, (settings.get(TAB.key), reveal.get(TAB.key))):
        require_choice(TAB.key, tab, [panel.name for panel in PAGES[scene["page"]].panels])
    controls = scene.get("controls")
    if controls is not None and not isinstance(controls, list):
        raise ExplorerError(_('controls must be a list of settings, such as ["rate"].'))
    for key in controls or ():
        _require_setting("controls", key)
    title, question, answer, notes = (_words(scene, key) for key in ("title", "question", "answer", "notes"))
    return Scene(title, scene["page"], settings, reveal, controls, question, answer, notes)


def _words(section: Mapping[str, Any], key: str) -> Words:
    words = section.get(key, "")
    words = words if isinstance(words, dict) else {"en": words}
    for code, text in words.items():
        require_choice(_("The language of {key}", key=key), code, LANGUAGES)
        if not isinstance(text, str):
            raise ExplorerError(_("{key} must be text in quotation marks.", key=key))
    return {code: text.strip() for code, text in words.items()}


def _settings(section: Mapping[str, Any], name: str) -> dict[str, str]:
    given = section.get(name, {})
    if not isinstance(given, dict):
        raise ExplorerError(_("{key} must be a table of settings.", key=name))
    texts = {}
    for key, value in given.items():
        _require_setting(name, key)
        setting, text = SETTINGS[key], _as_in_a_link(key, value)
        values, bad = parse_link({key: text})
        if bad or (setting is TABLE and text not in BUILTINS and not text.startswith((SERVED, UPLOADED))):
            allowed = BUILTINS if setting is TABLE else setting.options or ()
            hint = f"{setting.low:,} – {setting.high:,}" if setting.low is not None else ", ".join(allowed)
            problem = f"{name}." + _("{key} cannot be {value}.", key=key, value=text)
            raise ExplorerError(f"{problem} ({hint})" if hint else problem)
        texts[key] = setting.text(values.get(key))
    return texts


def _as_in_a_link(key: str, value: Any) -> str:
    if isinstance(value, list) and SETTINGS[key].options:
        return ",".join(map(str, value))
    if isinstance(value, list | dict):
        return json.dumps(value, ensure_ascii=False, default=str)
    return str(int(value) if isinstance(value, bool) else value)


def _require_setting(where: str, key: Any) -> None:
    if not isinstance(key, str) or key not in SETTINGS or key in _OF_THE_PRESENTER:
        raise ExplorerError(_("{where}: there is no setting “{key}”.", where=where, key=key))
