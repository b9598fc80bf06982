// Watches Streamlit write the address bar, and the clicks that lead it to.

const CLICKABLE = {
  menu: '[data-testid*="Nav"][data-testid$="Link"]',
  tabs: '[class*="st-key-tab_"] button',
  tables: 'body:has(.st-key-table [aria-expanded="true"]) [role="option"]',
  languages: 'body:has(.st-key-setting_lang [aria-expanded="true"]) [role="option"]',
};

function destinationOf(target, destinations) {
  for (const [kind, byText] of Object.entries(destinations)) {
    const text = target.closest(CLICKABLE[kind])?.textContent;
    if (Object.hasOwn(byText, text)) return byText[text];
  }
}

// After a click on the menu it writes twice, for the page and for its settings. Back must not stop between.
let writesSinceMenu = null;

for (const kind of ["click", "pointerdown", "keydown", "input", "popstate"])
  addEventListener(kind, ({ target }) => (writesSinceMenu = target.closest?.(CLICKABLE.menu) ? 0 : null), true);

history.pushState = (state, title, address) => {
  const to = new URL(address, location);
  const fromMenu = writesSinceMenu !== null;
  const samePage = to.pathname === location.pathname;
  History.prototype[fromMenu && writesSinceMenu++ ? "replaceState" : "pushState"].call(history, state, title, address);
  if (!samePage) document.querySelector('[data-testid="stMain"]').scrollTo(0, 0);
  if (samePage && !fromMenu) dispatchEvent(new CustomEvent("linkchange", { detail: Object.fromEntries(to.searchParams) }));
};
