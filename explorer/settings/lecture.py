"""Which lecture is being given, and where it has got to."""

from explorer.settings.kinds import name, whole
from explorer.text import N_

MOST_SCENES = 300
LECTURE = name("lecture", N_("Lecture"), per_table=False)
SCENE = whole("scene", N_("Scene"), 1, 1, MOST_SCENES)
