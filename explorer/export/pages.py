"""The pages whose first tab can be taken home as code."""

from collections.abc import Callable

from explorer.export.descent import descent_script
from explorer.export.importance import importance_script
from explorer.export.script import Script
from explorer.export.validation import complexity_script, folds_script, tuning_script
from explorer.panels.view import View

SCRIPTS: dict[str, Callable[[View], Script]] = {
    "descent": descent_script,
    "folds": folds_script,
    "complexity": complexity_script,
    "tuning": tuning_script,
    "importance": importance_script,
}
