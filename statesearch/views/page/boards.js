// Drawing a position. The data is described in replay_film.py.
"use strict";

const SPECK = 10; // pixels: a piece too small to see is drawn this large
const FEW_SHAPES = 48; // a backdrop of more is a map, whose rectangles must join up

function add(parent, tag, className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** Return black or white, whichever has more contrast with a colour. */
function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map(at => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

/** Return the size in pixels at which a shape's label fits it, or 0 if it could not be read. */
function labelSize({ width, height, label }, cell) {
  const tall = Math.min(height * cell * 0.8, Math.max(cell * 0.4, 15), 44);
  const size = Math.min(tall, (width * cell * 1.3) / label.length);
  return label && size >= 6 ? size : 0;
}

/** Say whether two shapes touch and have one colour, and so should look like one. */
function joins(a, b) {
  const meet = (at, size) => a[at] <= b[at] + b[size] && b[at] <= a[at] + a[size];
  return a !== b && a.colour === b.colour && meet("x", "width") && meet("y", "height");
}

/** Every change to every piece, which can be played in either direction. */
class Film {
  constructor({ looks, backdrop, steps }) {
    const box = { left: Infinity, top: Infinity, right: -Infinity, bottom: -Infinity };
    const shape = (look, x, y, layer) => {
      const [width, height, colour, label] = looks[look];
      box.left = Math.min(box.left, x);
      box.top = Math.min(box.top, y);
      box.right = Math.max(box.right, x + width);
      box.bottom = Math.max(box.bottom, y + height);
      return { x, y, width, height, colour, label, layer };
    };
    this.backdrop = [];
    for (let at = 0; at < backdrop.length; at += 3) this.backdrop.push(shape(...backdrop.slice(at, at + 3)));
    const latest = [];
    this.steps = steps.map(numbers => {
      const changes = [];
      for (let at = 0; at < numbers.length; at += 5) {
        const [piece, look, x, y, layer] = numbers.slice(at, at + 5);
        const before = latest[piece];
        latest[piece] = look === null ? undefined : shape(look, x, y, layer);
        changes.push({ piece, before, after: latest[piece] });
      }
      return changes;
    });
    if (box.left === Infinity) Object.assign(box, { left: 0, top: 0, right: 1, bottom: 1 });
    Object.assign(this, box, { width: box.right - box.left, height: box.bottom - box.top });
    this.trail = this.findTrail();
  }

  /** Return the moves that leave a line: those of a lone walker, or of tiny pieces on a map. */
  findTrail() {
    const moves = this.steps.flatMap((changes, step) => changes
      .filter(({ before, after }) => before && after && (before.x !== after.x || before.y !== after.y))
      .map(change => ({ step, ...change })));
    const tiny = Math.min(this.width, this.height) / 50;
    const isAlone = moves.every(({ piece }) => piece === moves[0].piece);
    return isAlone || moves.every(({ after }) => Math.max(after.width, after.height) < tiny) ? moves : [];
  }
}

/** The backdrop and the trail are canvases; each piece is an element, which the style sheet glides. */
class PictureBoard {
  constructor(stage, film) {
    Object.assign(this, { stage, film, step: -1, shapes: new Map(), elements: new Map() });
    this.picture = add(stage, "div", "picture");
    this.picture.setAttribute("role", "img");
    this.backdrop = add(this.picture, "canvas");
    this.trail = add(this.picture, "canvas", "trail");
    this.fit();
    new ResizeObserver(() => this.fit()).observe(stage);
  }

  show(step, description) {
    const changed = new Map();
    while (this.step < step) for (const { piece, after } of this.film.steps[++this.step]) changed.set(piece, after);
    while (this.step > step) for (const { piece, before } of this.film.steps[this.step--]) changed.set(piece, before);
    for (const [piece, shape] of changed) {
      if (shape) {
        this.shapes.set(piece, shape);
        this.drawPiece(piece, shape);
      } else {
        this.elements.get(piece)?.remove();
        this.elements.delete(piece);
        this.shapes.delete(piece);
      }
    }
    this.drawTrail();
    this.picture.setAttribute("aria-label", description);
  }

  fit() {
    const { film, stage, picture } = this;
    const cell = Math.min(stage.clientWidth / film.width, stage.clientHeight / film.height);
    if (cell === this.cell) return;
    this.cell = cell;
    picture.style.width = `${film.width * cell}px`;
    picture.style.height = `${film.height * cell}px`;
    picture.style.setProperty("--cell", `${cell}px`);
    // Where cells are finer than pixels, draw them whole and let the browser shrink them.
    const scale = cell * devicePixelRatio;
    const isFine = scale < 4 && Math.max(film.width, film.height) <= 2048;
    this.scale = isFine ? Math.ceil(scale) : scale;
    for (const canvas of [this.backdrop, this.trail]) {
      canvas.width = Math.round(film.width * this.scale);
      canvas.height = Math.round(film.height * this.scale);
    }
    this.drawBackdrop();
    this.drawTrail();
    this.shapes.forEach((shape, piece) => this.drawPiece(piece, shape));
  }

  centre({ x, y, width, height }) {
    return [x + width / 2 - this.film.left, y + height / 2 - this.film.top];
  }

  drawPiece(piece, shape) {
    if (!this.elements.has(piece)) this.elements.set(piece, add(this.picture, "div", "piece"));
    const { cell, film } = this;
    const element = this.elements.get(piece);
    const [x, y] = this.centre(shape);
    const isSpeck = Math.max(shape.width, shape.height) * cell < SPECK && film.trail.length > 0;
    const gap = Math.min(shape.width, shape.height, 1) * cell * 0.06;
    Object.assign(element.style, {
      left: `${(100 * x) / film.width}%`,
      top: `${(100 * y) / film.height}%`,
      width: `${isSpeck ? SPECK : shape.width * cell - gap}px`,
      height: `${isSpeck ? SPECK : shape.height * cell - gap}px`,
      zIndex: shape.layer,
      backgroundColor: shape.colour,
      color: inkOn(shape.colour),
      fontSize: `${labelSize(shape, cell)}px`,
    });
    element.classList.toggle("speck", isSpeck);
    element.textContent = shape.label;
  }

  drawBackdrop() {
    const { film, scale, cell } = this;
    const pen = this.backdrop.getContext("2d");
    const isMap = film.backdrop.length > FEW_SHAPES || film.trail.length > 0;
    const snap = cells => Math.round(cells * scale);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    for (const shape of film.backdrop) {
      const [x, y] = [shape.x - film.left, shape.y - film.top];
      const box = [snap(x), snap(y), snap(x + shape.width) - snap(x) || 1, snap(y + shape.height) - snap(y) || 1];
      pen.fillStyle = shape.colour;
      if (!isMap && !film.backdrop.some(other => joins(shape, other))) {
        pen.beginPath();
        pen.roundRect(...box, Math.min(0.14, 12 / cell) * scale);
        pen.fill();
      } else pen.fillRect(...box);
      const size = labelSize(shape, cell);
      if (size) {
        pen.fillStyle = inkOn(shape.colour);
        pen.font = `600 ${(size * scale) / cell}px system-ui, sans-serif`;
        pen.fillText(shape.label, ...this.centre(shape).map(snap));
      }
    }
  }

  drawTrail() {
    const { film, scale, cell } = this;
    if (!film.trail.length) return;
    const pen = this.trail.getContext("2d");
    const point = shape => this.centre(shape).map(cells => cells * scale);
    pen.clearRect(0, 0, this.trail.width, this.trail.height);
    pen.beginPath();
    let end;
    for (const { step, before, after } of film.trail) {
      if (step > this.step) break;
      if (before !== end) pen.moveTo(...point(before));
      pen.lineTo(...point((end = after)));
    }
    const lineWidth = Math.max(0.16, 3 / cell) * scale;
    Object.assign(pen, { lineWidth, lineCap: "round", lineJoin: "round", strokeStyle: film.trail[0].after.colour });
    pen.stroke();
  }
}

/** For a puzzle without pictures. */
class TextBoard {
  constructor(stage, texts) {
    this.texts = texts;
    this.element = add(stage, "pre");
  }

  show(step) {
    this.element.textContent = this.texts[step];
  }
}
