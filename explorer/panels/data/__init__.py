from explorer.panels.data.encoding import ENCODE
from explorer.panels.data.scaling import SCALE
from explorer.panels.data.splitting import SPLIT
from explorer.panels.data.table import TABLE
from explorer.panels.panel import Page
from explorer.text import N_

PAGE = Page("data", N_("Data"), [TABLE, SPLIT, ENCODE, SCALE])
