// One cell of the stage: a chart, or a sheet of text.

const Plotly = window.Plotly; // Streamlit's own charts would replace the global
const PLOT_CONFIG = { displayModeBar: false, showSendToCloud: false, doubleClick: false, showTips: false };

const apartFromRanges = (base) => JSON.stringify(base, (key, value) => (key === "range" ? undefined : value));

class Chart {
  constructor(words, onPick) {
    this.title = element("strong");
    this.note = element("small");
    this.plot = element("div", { class: "stage-plot" });
    this.overlay = element("svg", { class: "stage-marks" });
    this.canvas = element("div", { class: "stage-canvas", role: "img" }, this.plot, this.overlay);
    const save = (format) =>
      element("button", { "aria-label": `${words.save} ${format}`, onclick: () => this.save(format.toLowerCase()) }, format);
    const heading = element("figcaption", {}, this.title, " ", this.note);
    this.node = element("figure", {}, heading, this.canvas, element("span", { class: "stage-save" }, save("PNG"), save("SVG")));
    // Tooltips cost a redraw, which a pointer that is only passing must not cause.
    this.canvas.onpointerenter = (event) => event.buttons || (this.resting = setTimeout(() => this.offerHover(), 250));
    this.canvas.onpointerleave = () => clearTimeout(this.resting);
    this.canvas.addEventListener("pointerdown", (event) => this.pick(event, onPick), true);
    this.resizing = new ResizeObserver(() => (this.outdated ? this.node.classList.add("misfit") : this.refit()));
    this.resizing.observe(this.canvas);
  }

  show(picture, position) {
    const sameBase = picture.base === this.drawn && !this.node.classList.contains("misfit");
    this.node.classList.remove("misfit");
    Object.assign(this, { picture, position });
    setText(this.title, unescaped(picture.title));
    setText(this.note, unescaped(picture.note));
    const { click, wide } = picture.base.layout.meta;
    setAttributes(this.canvas, { "aria-label": unescaped(picture.title), "data-picks": !!click, "data-wide": !!wide });
    if (!sameBase) return this.drawBase();
    if (this.hovering) this.plot.classList.add("stale");
    this.drawMarks();
  }

  // Plotly would carry margins and ranges over into an unrelated chart.
  forget() {
    this.drawn = null;
  }

  // A picture that is about to be replaced is not worth a redraw.
  refit() {
    if (this.picture && !this.outdated) this.drawBase();
  }

  seek(position) {
    this.position = position;
    if (this.hovering) this.plot.classList.add("stale");
    this.drawMarks(plays);
  }

  // Marks as plain traces at the current position, for Plotly's tooltips and image export.
  frozenMarks() {
    const at = Math.floor(this.position);
    return this.picture.marks.map((mark) => ({
      ...structuredClone({ ...mark, meta: null }),
      showlegend: false, x: coordinates(mark, "x", at), y: coordinates(mark, "y", at),
    }));
  }

  offerHover() {
    if (!this.picture?.marks.length || (this.hovering && !this.plot.classList.contains("stale"))) return;
    const hoverable = this.frozenMarks().filter((mark) => mark.hoverinfo !== "skip");
    this.drawBase(hoverable.map((mark) => ({ ...mark, opacity: 0 })));
  }

  drawBase(unseen) {
    const { clientWidth: width, clientHeight: height } = this.canvas;
    const style = getComputedStyle(this.canvas);
    const look = [width, height, style.color, style.fontSize].join();
    if (!width || !height || (!unseen && look === this.look && this.drawn === this.picture.base)) return;
    if (!unseen && look === this.look && apartFromRanges(this.drawn) === apartFromRanges(this.picture.base)) return this.moveAxes();
    if (!this.drawn) Plotly.purge(this.plot);
    Object.assign(this, { look, drawn: this.picture.base, hovering: !!unseen, zoom: parseFloat(style.fontSize) / FONT_SIZE });
    const { data, layout } = structuredClone(this.picture.base);
    Object.assign(layout, { width, height, uirevision: "kept" });
    layout.font = { size: FONT_SIZE * this.zoom, color: style.color, family: style.fontFamily };
    // The title is in the caption. Given too little room for a legend or a tick, Plotly would draw twice.
    layout.margin.t = data.some((trace) => trace.showlegend) ? Math.round(25.5 + 1.3 * layout.font.size) : 12 * this.zoom;
    for (const side of "lrb") layout.margin[side] *= this.zoom;
    for (const part of data.flatMap((trace) => [trace.marker, trace.line])) if (part?.color === INK) part.color = style.color;
    const first = !this.plot.on;
    this.plot.classList.remove("stale");
    // An empty scatter makes Plotly lay out the axes even when everything on them is a mark.
    const axes = this.picture.marks.map(({ xaxis, yaxis }) => JSON.stringify({ xaxis, yaxis }));
    const holders = [...new Set(axes)].map((pair) => ({ ...JSON.parse(pair), x: [null], y: [null], showlegend: false }));
    this.ready = Plotly.react(this.plot, [...data, ...holders, ...(unseen ?? [])], layout, PLOT_CONFIG);
    if (first) this.plot.on("plotly_afterplot", () => this.drawMarks());
    this.drawMarks();
  }

  // Several times quicker than a whole redraw.
  moveAxes() {
    const moved = ([name, axis]) => String(axis?.range) !== String(this.drawn.layout[name]?.range);
    const axes = Object.entries(this.picture.base.layout).filter(moved);
    this.drawn = this.picture.base;
    if (this.hovering) this.plot.classList.add("stale");
    this.ready = Plotly.relayout(this.plot, Object.fromEntries(axes.map(([name, { range }]) => [`${name}.range`, [...range]])));
    this.ready.then(() => this.drawMarks());
  }

  drawMarks(wanted = () => true) {
    if (this.drawn !== this.picture.base || !this.plot._fullLayout) return;
    const { marks } = this.picture;
    const boxes = this.overlay.children;
    while (boxes.length > marks.length) this.overlay.lastChild.remove();
    while (boxes.length < marks.length) this.overlay.append(element("svg"));
    marks.forEach((mark, i) => wanted(mark) && drawMark(boxes[i], mark, this.plot._fullLayout, this.position, this.zoom));
  }

  // A figure whose layout.meta.click names two settings sets them to the point clicked.
  pick(event, onPick) {
    const keys = this.picture?.base.layout.meta.click;
    if (!keys) return;
    const corner = this.canvas.getBoundingClientRect();
    const { xaxis, yaxis } = this.plot._fullLayout;
    const offsets = [[xaxis, event.clientX - corner.x - xaxis._offset], [yaxis, event.clientY - corner.y - yaxis._offset]];
    if (offsets.some(([axis, offset]) => offset < 0 || offset > axis._length)) return;
    onPick(Object.fromEntries(offsets.map(([axis, offset], i) => [keys[i], String(+axis.p2d(offset).toPrecision(5))])));
  }

  save(format) {
    const { data, layout } = structuredClone(this.picture.base);
    const { title, note } = this.picture;
    Object.assign(layout, { title: { text: title, subtitle: { text: note } }, paper_bgcolor: "white" });
    const file = { format, width: 960, height: 600, scale: format === "png" ? 2 : 1, filename: unescaped(title) };
    return Plotly.downloadImage({ data: [...data, ...this.frozenMarks()], layout }, file);
  }

  dispose() {
    clearTimeout(this.resting);
    this.resizing.disconnect();
    Plotly.purge(this.plot);
  }
}

class SheetView {
  constructor() {
    this.node = element("figure", { class: "stage-sheet", tabindex: 0 });
  }

  show({ sheet }, position) {
    if (sheet !== this.sheet) {
      const header = element("tr", {}, ...sheet.header.map((text) => element(text ? "th" : "td", {}, text)));
      this.body = element("tbody");
      this.node.replaceChildren(
        element("figcaption", {}, element("strong", {}, sheet.title), " ", element("small", {}, sheet.note)),
        element("table", { class: sheet.prose ? "prose" : null }, element("thead", {}, header), this.body),
      );
      Object.assign(this, { sheet, rows: null });
    }
    this.seek(position);
  }

  seek(position) {
    const { frames, strong } = this.sheet;
    const rows = frames[Math.min(Math.floor(position), frames.length - 1)] ?? this.sheet.rows;
    if (rows === this.rows) return;
    this.rows = rows;
    const cells = (row) => row.map((text) => element("td", {}, text));
    this.body.replaceChildren(...rows.map((row, i) => element("tr", { class: strong.includes(i) ? "strong" : null }, ...cells(row))));
  }

  dispose() {}
}
