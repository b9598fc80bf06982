// Watches Streamlit write the address bar.

// The menu goes to a bare address, and Python then puts the settings back. Back must skip that stop.
let passingThrough = false;

history.pushState = (state, title, address) => {
  const to = new URL(address, location);
  const samePage = to.pathname === location.pathname;
  const hadSettings = !!location.search;
  History.prototype[passingThrough && samePage ? "replaceState" : "pushState"].call(history, state, title, address);
  if (samePage && !passingThrough) dispatchEvent(new CustomEvent("linkchange", { detail: Object.fromEntries(to.searchParams) }));
  passingThrough = !samePage && !to.search && hadSettings;
};
