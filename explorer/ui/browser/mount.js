// The Streamlit component. It is sent with every rerun, so it only loads the real scripts and hands over.

function load(address) {
  const style = address.endsWith(".css");
  const node = document.createElement(style ? "link" : "script");
  Object.assign(node, style ? { rel: "stylesheet", href: address } : { src: address, async: false });
  return new Promise((onload, onerror) => document.head.append(Object.assign(node, { onload, onerror })));
}

export default function ({ data, parentElement, setTriggerValue }) {
  document.documentElement.lang = data.settings.lang; // for screen readers, and Taiwan's forms of the characters
  window.explorerLoading ??= Promise.all(data.scripts.map(load));
  const mounted = window.explorerLoading.then(() => {
    parentElement.explorer ??= new window.explorer[data.kind](parentElement, data.words[data.settings.lang]);
    parentElement.explorer.update(data, (change) => setTriggerValue("change", change));
  });
  return () =>
    mounted.then(() => {
      parentElement.explorer?.dispose();
      delete parentElement.explorer;
    });
}
