"""Doubts about the table itself, for any page to show."""

from explorer.learning.giveaway import giveaways
from explorer.panels.sharing import shared
from explorer.panels.view import View
from explorer.text import _

MOST_NAMED = 6


def warnings(view: View) -> list[str]:
    found = shared(giveaways, view.train)
    names = [*group for group in found]
    if not names:
        return []
    if len(found) == len(names):
        text = _(
            "{features}: this alone all but settles “{target}”. If it is only known afterwards, it gives the "
            "answer away; leave it out."
        )
    else:
        text = _(
            "{features}: together these give “{target}” exactly. If they are only known afterwards, they "
            "give the answer away; leave them out."
        )
    listed = ", ".join(names[:MOST_NAMED]) + "…" * (len(names) > MOST_NAMED)
    return [text.format(features=listed, target=view.train.target)]
