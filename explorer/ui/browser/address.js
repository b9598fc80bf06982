// Watches Streamlit write the address bar.

// After a click on the menu it writes twice, for the page and for its settings. Back must not stop between.
let writesSinceMenu = null;
const MENU = '[data-testid*="Nav"][data-testid$="Link"]';

for (const kind of ["click", "pointerdown", "keydown", "input", "popstate"])
  addEventListener(kind, ({ target }) => (writesSinceMenu = target.closest?.(MENU) ? 0 : null), true);

history.pushState = (state, title, address) => {
  const to = new URL(address, location);
  const fromMenu = writesSinceMenu !== null;
  const samePage = to.pathname === location.pathname;
  History.prototype[fromMenu && writesSinceMenu++ ? "replaceState" : "pushState"].call(history, state, title, address);
  if (samePage && !fromMenu) dispatchEvent(new CustomEvent("linkchange", { detail: Object.fromEntries(to.searchParams) }));
};
