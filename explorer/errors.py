"""The one error type that a user can cause."""

from collections.abc import Collection
from numbers import Integral, Real

from explorer.text import _


class ExplorerError(ValueError):
    """A mistake in a table, a setting or a call. Its message is plain text, written for the user."""


def require_choice(name: str, value: object, choices: Collection[object]) -> None:
    if value not in list(choices):
        raise ExplorerError(
            _(
                "{name} cannot be “{value}”. Choose from: {choices}.",
                name=name,
                value=value,
                choices=", ".join(map(str, choices)),
            )
        )


def require_whole(name: str, value: object, low: int, high: int) -> None:
    if isinstance(value, bool) or not isinstance(value, Integral) or not low <= int(value) <= high:
        raise ExplorerError(
            _(
                "{name} must be a whole number from {low:,} to {high:,}, not {value}.",
                name=name,
                low=low,
                high=high,
                value=value,
            )
        )


def require_real(name: str, value: object, low: float, high: float) -> None:
    if isinstance(value, bool) or not isinstance(value, Real) or not low <= float(value) <= high:
        raise ExplorerError(
            _(
                "{name} must be a number from {low:g} to {high:g}, not {value}.",
                name=name,
                low=low,
                high=high,
                value=value,
            )
        )


def require_seed(seed: object) -> None:
    require_whole("seed", seed, 0, 2**32 - 1)
