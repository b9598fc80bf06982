// The stage shows one state at a time: controls, a sentence and pictures. Python computed all of it.

// A message's state with its parts in place. `known` keeps parts, so that equal ones stay the same object.
function unpack({ state, parts }, known) {
  for (const [id, part] of Object.entries(parts)) if (!known.has(id)) known.set(id, part);
  const part = (id) => known.get(id);
  return {
    ...state,
    controls: state.controls?.map((control) => ({ ...control, control: part(control.control) })),
    pictures: state.pictures?.map((picture) =>
      picture.sheet ? { sheet: part(picture.sheet) } : { ...picture, base: part(picture.base), marks: picture.marks.map(part) },
    ),
  };
}

const FRAME_MS = 12;

class Stage {
  // onChange(settings, released) hears the controls, and clicks on charts.
  constructor(parent, words, onChange = () => {}) {
    Object.assign(this, { words, onChange, cells: [] });
    this.controls = new ControlPanel(words, onChange);
    this.transport = new Transport(words, (position) => this.seek(position));
    this.transport.load(null);
    this.readouts = element("dl", { class: "stage-readouts" });
    this.caption = element("p", { class: "stage-caption" });
    this.notes = element("p", { class: "stage-notes", role: "status" });
    this.progress = element("progress", { "aria-label": words.working, max: 1, hidden: true });
    this.grid = element("div", { class: "stage-grid" });
    this.node = element(
      "div", { class: "stage" },
      element("div", { class: "stage-rail" }, this.controls.node, this.transport.node, this.readouts),
      element("div", { class: "stage-main" }, this.progress, this.caption, this.notes, this.grid),
    );
    parent.append(this.node);
  }

  // `arriving` starts playback afresh, `changed` shows its resting frame, and neither keeps the place.
  show(state, arriving, changed, holding) {
    if (state.controls) this.controls.show(state.controls, holding);
    this.wait(state.progress);
    setText(this.notes, (state.notes ?? []).join(" "));
    if (!state.pictures) return;
    this.state = state;
    setAttributes(this.caption, { role: state.error ? "alert" : null });
    const begun = changed && !holding && !this.transport.playback; // a button has brought something to play
    const play = (arriving || begun) && state.playback?.autoplay && !matchMedia("(prefers-reduced-motion: reduce)").matches;
    this.transport.load(state.playback, play ? 0 : arriving || changed ? state.playback?.first : undefined, state.progress != null);
    this.say(this.transport.position);
    this.showReadouts(Object.entries(state.readouts ?? {}));
    this.arrange(state);
    if (arriving) for (const cell of this.cells) cell.forget?.();
    this.drawCells(holding);
    if (play) this.transport.toggle();
  }

  // Plotly takes a frame or two over each new chart, so they appear in turn. In a drag they move together.
  async drawCells(together) {
    const pictures = (this.drawing = [...this.state.pictures]);
    for (const cell of this.cells) cell.outdated = true;
    for (const [i, picture] of pictures.entries()) {
      if (!together && this.frame?.spent > FRAME_MS) {
        this.grid.ariaBusy = true;
        await this.frame.painted;
        if (this.drawing !== pictures) return;
      }
      const [frame, started] = [this.nextFrame(), performance.now()];
      this.cells[i].outdated = false;
      this.cells[i].show(picture, Math.floor(this.transport.position));
      frame.spent += performance.now() - started;
    }
    this.grid.ariaBusy = null;
  }

  // One for all the states that arrive before it, or the second would keep the first off the screen.
  nextFrame() {
    const afterPaint = (painted) => requestAnimationFrame(() => setTimeout(() => painted((this.frame = null))));
    return (this.frame ??= { spent: 0, painted: new Promise(afterPaint) });
  }

  // `progress` is a share, true when it is not known, or nothing when the work is done.
  wait(progress) {
    setAttributes(this.progress, { value: typeof progress === "number" ? progress : null });
    this.progress.hidden = progress == null;
  }

  seek(position) {
    this.say(position);
    for (const cell of this.cells) if (cell.picture ?? cell.sheet) cell.seek(position);
  }

  say(position) {
    setText(this.caption, this.state.playback?.captions[Math.floor(position)] ?? this.state.caption);
  }

  showReadouts(pairs) {
    const texts = pairs.flat();
    if (this.readouts.children.length !== texts.length) this.readouts.replaceChildren(...texts.map((_, i) => element(i % 2 ? "dd" : "dt")));
    texts.forEach((text, i) => setText(this.readouts.children[i], text));
  }

  // state.grid is like "aab/aac": a letter per picture, a slash between rows.
  arrange({ pictures, grid }) {
    const rows = (grid || ["a", "a", "ab", "ab/ac", "ab/cd", "abc/dde", "abc/def"][pictures.length]).split("/");
    this.grid.style.gridTemplateAreas = rows.map((row) => `"${[...row].join(" ")}"`).join(" ");
    const kinds = pictures.map((picture) => (picture.sheet ? SheetView : Chart));
    const kept = this.cells.findIndex((cell, i) => cell.constructor !== kinds[i]);
    for (const cell of kept < 0 ? [] : this.cells.splice(kept)) {
      cell.dispose();
      cell.node.remove();
    }
    for (const Kind of kinds.slice(this.cells.length)) {
      const cell = new Kind(this.words, (settings) => this.onChange(settings, true));
      cell.node.style.gridArea = "abcdefghijkl"[this.cells.length];
      this.cells.push(cell);
      this.grid.append(cell.node);
    }
  }

  // After the page's colours or type size have changed.
  restyle() {
    for (const cell of this.cells) cell.refit?.();
  }

  dispose() {
    this.drawing = null;
    this.transport.setPlaying(false);
    for (const cell of this.cells) cell.dispose();
    this.node.remove();
  }
}
