// The stage's controls. Python lists each one's values; a control only reports which was chosen.

let controlCount = 0;

// Each builder returns its node, and `set`, which shows the value that Python worked with.
const CONTROLS = {
  slider(control, change, words) {
    const id = `stage-control-${controlCount++}`;
    const { first } = control; // whole numbers in a row are their own positions
    const input = element("input", { id, type: "range", min: first, max: first + control.values.length - 1 });
    const reading = control.typed
      ? element("input", { type: "text", inputmode: "decimal", "aria-label": `${words.exact}: ${control.label}` })
      : element("span", { class: "stage-reading" });
    let current;
    const read = (text) => {
      input.setAttribute("aria-valuetext", text);
      if (control.typed) reading.value = text;
      else setText(reading, text);
    };
    const move = (released) => {
      read(control.texts[input.value - first]);
      change(control.values[input.value - first], released);
    };
    input.oninput = () => move(false);
    input.onchange = () => move(true);
    // Coming back to where the drag began fires no change event.
    input.onpointerdown = () => addEventListener("pointerup", () => setTimeout(() => change(undefined, true)), { once: true });
    reading.oninput = () => reading.setCustomValidity("");
    reading.onchange = () => {
      const { low, high, whole, refusal } = control.typed;
      const text = reading.value.normalize("NFKC").trim().replace(/^-?[1-9]\d{0,2}(,\d{3})+(\.\d*)?$/, (n) => n.replaceAll(",", ""));
      const value = Number(text.replace(",", "."));
      if (!text) return change("", true); // the default
      if (value >= low && value <= high && !(whole && value % 1)) return change(String(value), true);
      reading.value = current;
      reading.setCustomValidity(refusal);
      reading.reportValidity();
    };
    reading.onblur = reading.oninput;
    const mark = control.mark && element("span", { class: "stage-mark", style: `--at: ${control.mark[0]}` }, element("span", {}, control.mark[1]));
    const node = element("div", {}, element("div", { class: "stage-row" }, element("label", { for: id }, control.label), reading), input, mark);
    return {
      node,
      set({ at, text }) {
        input.value = first + at;
        current = text;
        if (document.activeElement === reading) input.setAttribute("aria-valuetext", text);
        else read(text);
      },
    };
  },

  choice(control, change) {
    if (control.texts.length <= 4 && control.texts.join("").length <= 32) return CONTROLS.several(control, change, null, "radio");
    const select = element("select", { onchange: () => change(control.values[select.selectedIndex], true) }, ...control.texts.map((text) => element("option", {}, text)));
    const id = (select.id = `stage-control-${controlCount++}`);
    const node = element("div", { class: "stage-row stage-menu" }, element("label", { for: id }, control.label), select);
    return { node, set: ({ at }) => (select.selectedIndex = at) };
  },

  several(control, change, _words, type = "checkbox") {
    const name = `stage-control-${controlCount++}`;
    const onchange = (event) => {
      const chosen = control.values.filter((_, i) => inputs[i].checked);
      if (chosen.length) change(chosen.join(), true);
      else event.target.checked = true;
    };
    const inputs = control.values.map(() => element("input", { type, name, onchange }));
    const labels = inputs.map((input, i) => element("label", {}, input, control.texts[i]));
    const node = element("fieldset", {}, element("legend", {}, control.label), ...labels);
    return { node, set: ({ at }) => inputs.forEach((input, i) => (input.checked = [at].flat().includes(i))) };
  },

  switch(control, change) {
    const input = element("input", { type: "checkbox", onchange: () => change(control.values[+input.checked], true) });
    return { node: element("label", {}, input, control.label), set: ({ at }) => (input.checked = !!at) };
  },

  button(control, change) {
    return { node: element("button", { onclick: () => change(control.values[0], true) }, control.label), set() {} };
  },
};

class ControlPanel {
  constructor(words, onChange) {
    Object.assign(this, { words, onChange, built: new Map(), node: element("div", { class: "stage-controls" }) });
  }

  // While a slider is held, everything stays under the hand; the rest catches up on release.
  show(controls, holding) {
    if (holding) return;
    const focused = [...this.built.values()].findIndex(({ node }) => node.contains(document.activeElement));
    const built = new Map(controls.map(({ control }) => [control, this.built.get(control) ?? this.build(control)]));
    for (const [control, { node }] of this.built) if (!built.has(control)) node.remove();
    this.built = built;
    controls.forEach((current, i) => {
      const { node, set } = built.get(current.control);
      if (this.node.children[i] !== node) this.node.insertBefore(node, this.node.children[i] ?? null);
      set(current);
    });
    if (document.activeElement === document.body) this.node.children[focused]?.querySelector("[type=range], :checked, input, select, button")?.focus();
  }

  build(control) {
    const change = (value, released) => this.onChange(value === undefined ? {} : { ...control.also, [control.key]: value }, released);
    const { node, set } = CONTROLS[control.kind](control, change, this.words);
    return { set, node: element("div", { class: `stage-${control.kind}` }, node, control.hint ? element("small", {}, control.hint) : null) };
  }
}
