// Draws scatter traces as SVG over Plotly's axes: about twenty times quicker than asking Plotly to.

const INK = "#31333f";
const FONT_SIZE = 15;
const FAR = 2e4; // pixels: a diverging run leaves the chart, but must stay drawable
const DASHES = { dash: [3, 2], dot: [1, 1.5], dashdot: [3, 1.5, 1, 1.5] };
const STAR = [...Array(10).keys()].map((i) => {
  const radius = i % 2 ? 0.55 : 1.4;
  return [radius * Math.sin((i * Math.PI) / 5), -radius * Math.cos((i * Math.PI) / 5)];
});
const CORNERS = {
  square: [[-0.9, -0.9], [0.9, -0.9], [0.9, 0.9], [-0.9, 0.9]],
  diamond: [[0, -1.3], [1.3, 0], [0, 1.3], [-1.3, 0]],
  "triangle-up": [[0, -1.2], [1.15, 0.8], [-1.15, 0.8]],
  "triangle-down": [[0, 1.2], [-1.15, -0.8], [1.15, -0.8]],
  x: [[0, -0.5], [0.6, -1.1], [1.1, -0.6], [0.5, 0], [1.1, 0.6], [0.6, 1.1], [0, 0.5], [-0.6, 1.1], [-1.1, 0.6], [-0.5, 0], [-1.1, -0.6], [-0.6, -1.1]],
  star: STAR,
};

const paint = (colour) => (colour === INK ? "currentColor" : colour);
const between = (a, b, share) => (a == null || b == null ? a : a + (b - a) * share);
const plays = (mark) => mark.meta.grow || mark.meta.frames.x || mark.meta.frames.y;

// A mark's coordinates at a position in playback, which may lie between two frames.
function coordinates(mark, key, position, convert = (value) => value) {
  const frames = mark.meta.frames[key];
  if (!frames && !mark.meta.grow) return mark[key].map(convert);
  const series = frames ?? mark[key];
  const at = Math.min(Math.floor(position), series.length - 1);
  const next = Math.min(at + 1, series.length - 1);
  const glide = (from, to) => between(convert(from), convert(to), position % 1 || 0);
  if (frames) return frames[at].map((value, i) => glide(value, frames[next][i]));
  return [...series.slice(0, at + 1).map(convert), glide(series[at], series[next])];
}

function toPixels(axis) {
  const [low, high] = axis.range;
  const upward = axis._id[0] === "y";
  return (value) => {
    if (value == null) return null;
    const share = ((axis.type === "log" ? Math.log10(value) : value) - low) / (high - low);
    return Math.round(Math.max(-FAR, Math.min(FAR, (upward ? 1 - share : share) * axis._length)) * 10) / 10;
  };
}

function outline(symbol, radius) {
  const corners = CORNERS[symbol];
  if (!corners) return `m${-radius} 0a${radius} ${radius} 0 1 0 ${2 * radius} 0a${radius} ${radius} 0 1 0 ${-2 * radius} 0`;
  const moves = corners.map(([x, y], i) => {
    const [fromX, fromY] = corners[i - 1] ?? [0, 0];
    return `${i ? "l" : "m"}${((x - fromX) * radius).toFixed(1)} ${((y - fromY) * radius).toFixed(1)}`;
  });
  return `${moves.join("")}z`;
}

function pathThrough(xs, ys, shape) {
  let path = "";
  let joined = false;
  for (let i = 0; i < xs.length; i++) {
    const known = xs[i] != null && ys[i] != null;
    if (known) path += `${joined && !shape ? "L" : "M"}${xs[i]} ${ys[i]}${shape}`;
    joined = known;
  }
  return path;
}

function pathStyle(mark, zoom) {
  if (mark.fill) return { fill: paint(mark.fillcolor) };
  if (mark.mode === "markers") {
    const colour = paint(mark.marker.color);
    return mark.marker.symbol.endsWith("-open") ? { stroke: colour, "stroke-width": 2 * zoom } : { fill: colour };
  }
  const width = mark.line.width * zoom;
  const dashes = DASHES[mark.line.dash]?.map((length) => length * Math.max(width, 2));
  return { stroke: paint(mark.line.color), "stroke-width": width, "stroke-dasharray": dashes?.join(" ") };
}

function textNodes(mark, xs, ys, zoom) {
  const [vertical, horizontal] = mark.textposition.split(" ");
  const anchor = { left: "end", center: "middle", right: "start" }[horizontal];
  const shift = { left: -5, center: 0, right: 5 }[horizontal];
  const style = { fill: paint(mark.textfont.color), "font-size": mark.textfont.size * zoom, "text-anchor": anchor };
  return mark.text.flatMap((text, i) => {
    if (xs[i] == null || ys[i] == null) return [];
    const lines = unescaped(text).split("\n");
    const extra = (lines.length - 1) * 1.15;
    const first = { top: -0.45 - extra, middle: 0.35 - extra / 2, bottom: 1.1 }[vertical];
    const spans = lines.map((line, n) => element("tspan", { x: xs[i] + shift, dy: `${n ? 1.15 : first}em` }, line));
    return element("text", { y: ys[i], ...style }, ...spans);
  });
}

// Fills `box`, a nested <svg> that clips to the mark's axes.
function drawMark(box, mark, layout, position, zoom) {
  const [xAxis, yAxis] = ["x", "y"].map((key) => layout[`${key}axis${(mark[`${key}axis`] ?? key).slice(1)}`]);
  const xs = coordinates(mark, "x", position, toPixels(xAxis));
  const ys = coordinates(mark, "y", position, toPixels(yAxis));
  const text = mark.mode === "text";
  setAttributes(box, {
    x: xAxis._offset, y: yAxis._offset, width: xAxis._length, height: yAxis._length,
    overflow: text ? "visible" : "hidden", "data-role": mark.meta.role,
  });
  if (text) return box.replaceChildren(element("g", { opacity: mark.opacity }, ...textNodes(mark, xs, ys, zoom)));
  if (box.firstChild?.tagName !== "path") box.replaceChildren(element("path"));
  const shape = mark.mode === "markers" ? outline(mark.marker.symbol.replace("-open", ""), (mark.marker.size * zoom) / 2) : "";
  setAttributes(box.firstChild, {
    fill: "none", stroke: null, "stroke-dasharray": null, ...pathStyle(mark, zoom),
    "fill-opacity": mark.opacity, "stroke-opacity": mark.opacity, d: pathThrough(xs, ys, shape),
  });
}
