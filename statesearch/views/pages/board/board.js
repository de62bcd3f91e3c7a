// The board that pages draw positions on. It follows page.js, motion.js and viewport.js.
//
// A shape is {x, y, width, height, colour, label}, in cells, and may have a `motion` and a `layer`.
// A picture is a Map from each piece's key to its shape. Without layers, later pieces lie on top.

const SPECK = 10; // pixels: a piece too small to see is drawn this large
const MOST_SPECKS = 4;
const FEW_SHAPES = 48; // a backdrop of more is a map, whose rectangles must join up
const MOST_BADGES = 16;
const LEGIBLE = 8; // pixels

/** Say whether two shapes touch and have one colour, and so should look like one. */
function joins(a, b) {
  const meet = (at, size) => a[at] <= b[at] + b[size] && b[at] <= a[at] + a[size];
  return a !== b && a.colour === b.colour && meet("x", "width") && meet("y", "height");
}

/** The backdrop and the trail are canvases, and each piece is an element. */
class Board {
  /**
   * `extent` has shapes to leave room for; the board also grows to hold whatever it is shown.
   * A board that `isStill` has no zoom, and no headroom for pieces to be lifted into.
   */
  constructor(stage, backdrop, { extent = [], isStill = false } = {}) {
    Object.assign(this, { backdrop, isStill, pieces: new Map(), elements: new Map(), lines: [] });
    this.frame = add(stage, "div", "board");
    this.scenery = add(this.frame, "canvas");
    this.trail = add(this.frame, "canvas", "trail");
    this.picture = Object.assign(add(this.frame, "div", "picture"), { role: "img" });
    this.hinge = Object.assign(add(this.picture, "div", "hinge"), { hidden: true });
    const labelled = backdrop.filter(shape => shape.label);
    const badge = shape => ({ shape, element: add(this.picture, "div", "badge") });
    this.badges = labelled.length <= MOST_BADGES ? labelled.map(badge) : [];
    this.viewport = new Viewport(this.frame, () => this.redraw(), !isStill);
    Object.assign(this, { headroom: 0, isEmpty: true });
    this.include([...backdrop, ...extent]);
  }

  /** Show a picture. If it is one move from the last, `isMove` animates it over `seconds`. */
  show(pieces, { isMove = false, seconds = 0 } = {}) {
    const before = this.pieces;
    this.pieces = new Map(pieces);
    for (const animation of this.picture.getAnimations({ subtree: true })) animation.cancel();
    for (const [key, element] of this.elements) {
      if (pieces.has(key)) continue;
      element.remove();
      this.elements.delete(key);
    }
    this.include([...pieces.values()]);
    const moves = [];
    let order = 0;
    for (const [key, to] of pieces) {
      const from = before.get(key);
      if (from !== to) this.drawPiece(key, to);
      this.elements.get(key).style.zIndex = to.layer ?? ++order;
      if (from) moves.push({ key, from, to });
    }
    const subject = before.size ? moves.find(hasMoved)?.to : [...pieces.values()].at(-1);
    if (subject) this.viewport.reveal(centreOf(subject));
    const { routes, hinge } = planMotion(isMove ? moves : [], this.content.y, this.headroom);
    this.hinge.hidden = !hinge;
    if (hinge) this.place(this.hinge, hinge);
    if (!seconds || matchMedia("(prefers-reduced-motion: reduce)").matches) return;
    for (const [key, { poses, easing }] of routes) {
      const frames = poses.map(pose => this.keyframe(pose));
      this.elements.get(key).animate(frames, { duration: 1000 * seconds, easing });
    }
  }

  /** Return the point of the board, {x, y} in cells, that a pointer event is over. */
  pointAt({ clientX, clientY }) {
    return this.viewport.pointAt(clientX, clientY);
  }

  /** Return the element of a piece. Its `translate` is left free, for dragging it by. */
  elementOf(key) {
    return this.elements.get(key);
  }

  /** The size of a cell, in pixels. */
  get cell() {
    return this.viewport.cell;
  }

  /** Lay any child of `picture` over a rectangle of cells. It stays there at every zoom. */
  place(element, { x, y, width, height }) {
    const cells = count => `calc(${count} * var(--cell))`;
    Object.assign(element.style, {
      position: "absolute",
      left: cells(`(${x} - var(--left))`),
      top: cells(`(${y} - var(--top))`),
      width: cells(width),
      height: cells(height),
    });
  }

  /** Say what the board shows, for a screen reader. */
  describe(text) {
    this.picture.setAttribute("aria-label", text);
  }

  /** Draw a line for each of these moves, {from, to}, in place of the last trail. */
  showTrail(lines) {
    this.lines = lines;
    this.drawTrail();
  }

  include(shapes) {
    const content = boxAround(this.isEmpty ? shapes : [this.content, ...shapes]);
    this.isEmpty &&= !shapes.length;
    const headroom = this.isStill ? 0 : Math.max(this.headroom, headroomFor(shapes));
    const isSame = side => Math.abs(content[side] - this.content[side]) < 1e-6;
    if (this.content && headroom === this.headroom && Object.keys(content).every(isSame)) return;
    Object.assign(this, { content, headroom, miniature: null });
    this.viewport.hold({ ...content, y: content.y - headroom, height: content.height + headroom });
  }

  redraw() {
    const { box, cell, left, top } = this.viewport;
    const { style } = this.picture;
    const sides = { left, top, width: box.width * cell, height: box.height * cell };
    for (const [side, pixels] of Object.entries(sides)) style[side] = `${pixels}px`;
    style.setProperty("--cell", `${cell}px`);
    style.setProperty("--left", box.x);
    style.setProperty("--top", box.y);
    for (const canvas of [this.scenery, this.trail]) {
      canvas.width = Math.round(this.frame.clientWidth * devicePixelRatio);
      canvas.height = Math.round(this.frame.clientHeight * devicePixelRatio);
    }
    this.drawBackdrop();
    this.drawTrail();
    this.badges.forEach(badge => this.drawBadge(badge));
    this.pieces.forEach((shape, key) => this.drawPiece(key, shape));
  }

  /** Return where a shape's centre is, as a style. */
  position(shape) {
    const [{ box }, { x, y }] = [this.viewport, centreOf(shape)];
    return { left: `${(100 * (x - box.x)) / box.width}%`, top: `${(100 * (y - box.y)) / box.height}%` };
  }

  /** Only a few pieces can be drawn larger than they are: many would hide each other. */
  isSpeck({ width, height }) {
    return Math.max(width, height) * this.cell < SPECK && this.pieces.size <= MOST_SPECKS;
  }

  keyframe({ turn = 0, scale = 1, offset, ...shape }) {
    const gap = Math.min(shape.width, shape.height, 1) * 0.06;
    const size = cells => `${this.isSpeck(shape) ? SPECK : (cells - gap) * this.cell}px`;
    return {
      ...this.position(shape),
      width: size(shape.width),
      height: size(shape.height),
      backgroundColor: shape.colour,
      transform: `translate(-50%, -50%) rotate(${turn}rad) scale(${scale})`,
      ...(offset === undefined ? {} : { offset }),
    };
  }

  drawPiece(key, shape) {
    if (!this.elements.has(key)) this.elements.set(key, add(this.picture, "div", "piece"));
    const element = this.elements.get(key);
    const text = { color: inkOn(shape.colour), fontSize: `${labelSize(shape, this.cell)}px` };
    Object.assign(element.style, this.keyframe(shape), text);
    element.classList.toggle("speck", this.isSpeck(shape));
    element.textContent = shape.label;
  }

  /** A part of the backdrop that is too small for its label gets a badge that is large enough. */
  drawBadge({ shape, element }) {
    const isFooting = shape.width > shape.height && this.content.y + this.content.height <= shape.y + shape.height;
    const colours = { backgroundColor: shape.colour, color: inkOn(shape.colour) };
    Object.assign(element.style, this.position(shape), colours);
    element.classList.toggle("hanging", isFooting);
    element.hidden = labelSize(shape, this.cell) >= LEGIBLE || shape.height * this.cell >= 2 * LEGIBLE;
    element.textContent = shape.label;
  }

  drawBackdrop() {
    const { box, cell, left, top } = this.viewport;
    const [pen, scale] = [this.scenery.getContext("2d"), cell * devicePixelRatio];
    const corner = [left, top].map(pixels => Math.round(pixels * devicePixelRatio));
    if (scale >= 4 || Math.max(box.width, box.height) > 2048 || this.backdrop.length <= FEW_SHAPES) {
      pen.translate(...corner);
      this.paint(pen, scale);
    } else if (scale > 0) {
      // Where cells are finer than pixels, draw them whole and let the browser shrink them.
      const whole = Math.ceil(scale);
      if (this.miniature?.whole !== whole) {
        const size = { width: Math.ceil(box.width * whole), height: Math.ceil(box.height * whole) };
        this.miniature = Object.assign(document.createElement("canvas"), size, { whole });
        this.paint(this.miniature.getContext("2d"), whole);
      }
      pen.imageSmoothingQuality = "high";
      pen.drawImage(this.miniature, ...corner, box.width * scale, box.height * scale);
    }
  }

  paint(pen, scale) {
    const { backdrop, cell, viewport: { box } } = this;
    const isMap = backdrop.length > FEW_SHAPES;
    const snap = cells => Math.round(cells * scale);
    Object.assign(pen, { textAlign: "center", textBaseline: "middle" });
    for (const shape of backdrop) {
      const [x, y] = [shape.x - box.x, shape.y - box.y];
      const sides = [snap(x), snap(y), snap(x + shape.width) - snap(x) || 1, snap(y + shape.height) - snap(y) || 1];
      pen.fillStyle = shape.colour;
      if (!isMap && !backdrop.some(other => joins(shape, other))) {
        pen.beginPath();
        pen.roundRect(...sides, Math.min(0.14, 12 / cell) * scale);
        pen.fill();
      } else pen.fillRect(...sides);
      const size = labelSize(shape, cell);
      if (size) {
        pen.fillStyle = inkOn(shape.colour);
        pen.font = `600 ${(size * scale) / cell}px system-ui, sans-serif`;
        pen.fillText(shape.label, snap(x + shape.width / 2), snap(y + shape.height / 2));
      }
    }
  }

  /** The line is never wider than a cell, so it leaves the walls beside it in sight. */
  drawTrail() {
    const { box, cell, left, top } = this.viewport;
    const pen = this.trail.getContext("2d");
    const point = shape => {
      const { x, y } = centreOf(shape);
      return [left + (x - box.x) * cell, top + (y - box.y) * cell].map(at => at * devicePixelRatio);
    };
    pen.clearRect(0, 0, this.trail.width, this.trail.height);
    if (!this.lines.length) return;
    pen.beginPath();
    let end;
    for (const { from, to } of this.lines) {
      if (from !== end) pen.moveTo(...point(from));
      pen.lineTo(...point((end = to)));
    }
    const lineWidth = Math.max(0.16 * cell, Math.min(3, Math.max(cell, 1 / devicePixelRatio))) * devicePixelRatio;
    Object.assign(pen, { lineWidth, lineCap: "round", lineJoin: "round", strokeStyle: end.colour });
    pen.stroke();
  }
}

/** For a puzzle without pictures. Lines never wrap: the text shrinks to fit, and then scrolls. */
class TextBoard {
  constructor(stage) {
    this.element = add(stage, "pre", "text-board");
    new ResizeObserver(() => this.fit()).observe(stage);
  }

  show(text) {
    this.element.textContent = text;
    this.fit();
  }

  fit() {
    const { element } = this;
    element.style.fontSize = "";
    const share = Math.min(element.clientWidth / element.scrollWidth, element.clientHeight / element.scrollHeight);
    const size = parseFloat(getComputedStyle(element).fontSize);
    if (share < 1) element.style.fontSize = `${Math.max(LEGIBLE + 1, Math.floor(size * share))}px`;
  }
}
