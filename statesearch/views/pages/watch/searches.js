// The recorded searches, and the pictures of their states. The data is described in exploration.py.

const ROLES = ["forward", "forward-frontier", "backward", "backward-frontier", "earlier"];
const EARLIER = ROLES.indexOf("earlier");
const theme = new Map(); // remembered, as reading a style in mid-frame makes the browser work

function themeColour(name) {
  if (!theme.has(name)) theme.set(name, getComputedStyle(document.documentElement).getPropertyValue(`--${name}`).trim());
  return theme.get(name);
}

/** Return a colour of the theme as one pixel of an ImageData. */
function pixelOf(name, opacity = 255) {
  const bytes = [1, 3, 5].map(at => parseInt(themeColour(name).slice(at, at + 2), 16));
  return new Uint32Array(Uint8Array.of(...bytes, opacity).buffer)[0];
}

/** A canvas that is written pixel by pixel. */
class Raster {
  constructor(width, height) {
    this.canvas = Object.assign(document.createElement("canvas"), { width, height });
    this.image = new ImageData(width, height);
    this.pixels = new Uint32Array(this.image.data.buffer);
  }

  flushed() {
    this.canvas.getContext("2d").putImageData(this.image, 0, 0);
    return this.canvas;
  }
}

/** Size and clear a canvas, and return a pen for it that works in CSS pixels. */
function penFor(canvas, width, height) {
  const [across, down] = [width, height].map(size => Math.max(1, Math.round(size * devicePixelRatio)));
  if (canvas.width !== across || canvas.height !== down) Object.assign(canvas, { width: across, height: down });
  const pen = canvas.getContext("2d");
  pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
  pen.clearRect(0, 0, width, height);
  return Object.assign(pen, { lineCap: "round", lineJoin: "round", textBaseline: "middle" });
}

function strokeThrough(pen, lines, name, lineWidth) {
  pen.beginPath();
  for (const points of lines) points.forEach((point, at) => (at ? pen.lineTo(...point) : pen.moveTo(...point)));
  Object.assign(pen, { strokeStyle: themeColour(name), lineWidth }).stroke();
}

function dot(pen, [x, y], radius, colour) {
  pen.beginPath();
  pen.arc(x, y, radius, 0, 2 * Math.PI);
  Object.assign(pen, { fillStyle: colour }).fill();
}

/** One engine's nodes. A time is a number of expansions. */
class Search {
  constructor(columns) {
    Object.assign(this, columns, { size: columns.state.length, order: [], restarts: [] });
    this.expanded.forEach((time, node) => time && (this.order[time - 1] = node));
    this.length = this.order.length;
    const roots = new Set();
    for (const node of this.order.filter(node => this.parent[node] < 0)) {
      const root = 2 * this.state[node] + this.backward[node];
      if (roots.has(root)) {
        this.restarts.push(this.expanded[node]);
        roots.clear();
      }
      roots.add(root);
    }
  }

  isExpanded(node, time) {
    return this.expanded[node] > 0 && this.expanded[node] <= time;
  }

  /** Return the place in ROLES of a node that has been reached. */
  role(node, time) {
    return 2 * this.backward[node] + (this.isExpanded(node, time) ? 0 : 1);
  }

  ancestors(node) {
    const line = [];
    for (; node >= 0; node = this.parent[node]) line.push(node);
    return line;
  }

  /** Return g, h and f as text. */
  values(node) {
    const [g, h] = [this.g[node], this.h[node]];
    const text = value => (typeof value === "number" ? String(+value.toFixed(Math.abs(value) < 1 ? 6 : 2)) : value);
    if (h === null) return { g: text(g) };
    return { g: text(g), h: text(h), f: typeof (g + h) === "number" ? text(g + h) : typeof h === "string" ? h : g };
  }
}

/** The shapes of all the pictures, and the box that holds them. */
class Scene {
  constructor({ shapes, backdrop, pictures }) {
    this.shapes = shapes.map(([x, y, width, height, colour, label]) => ({ x, y, width, height, colour, label }));
    Object.assign(this, { backdrop, pictures });
    const least = measure => (shapes.length ? this.shapes.reduce((low, shape) => Math.min(low, measure(shape)), Infinity) : 0);
    this.left = Math.floor(least(shape => shape.x));
    this.top = Math.floor(least(shape => shape.y));
    this.width = Math.ceil(-least(shape => -shape.x - shape.width)) - this.left || 1;
    this.height = Math.ceil(-least(shape => -shape.y - shape.height)) - this.top || 1;
  }

  /** Draw shapes with cells of the given size. Pieces stand apart, and scenery joins up. */
  draw(pen, numbers, cell, arePieces) {
    const snap = cells => Math.round(cells * cell * devicePixelRatio) / devicePixelRatio;
    pen.textAlign = "center";
    for (const shape of numbers.map(number => this.shapes[number])) {
      const [x, y] = [shape.x - this.left, shape.y - this.top];
      const [width, height] = [snap(x + shape.width) - snap(x), snap(y + shape.height) - snap(y)];
      const gap = arePieces && Math.min(width, height) > 5 ? 0.5 : 0;
      pen.fillStyle = shape.colour;
      pen.fillRect(snap(x) + gap, snap(y) + gap, width - 2 * gap, height - 2 * gap);
      const size = labelSize(shape, cell);
      if (size) {
        Object.assign(pen, { fillStyle: inkOn(shape.colour), font: `600 ${size}px system-ui, sans-serif` });
        pen.fillText(shape.label, snap(x) + width / 2, snap(y) + height / 2 + 0.5);
      }
    }
  }
}
