// Which part of a board is in sight: fitting, zooming and panning.

const SMALL_CELL = 12; // pixels: a board with smaller cells can be zoomed
const LARGEST_CELL = 48;
const MARGIN = 10; // pixels around such a board, for the badges at its edge

/** `box` is drawn with its corner at `left` and `top` of the frame, and `cell` pixels to a cell. */
class Viewport {
  constructor(frame, onChange, isInteractive) {
    Object.assign(this, { frame, onChange, zoom: 1, pointers: new Map() });
    new ResizeObserver(() => this.update()).observe(frame);
    if (isInteractive) this.addControls();
  }

  hold(box) {
    this.box = box;
    this.centre ??= centreOf(box);
    this.update();
  }

  pointAt(clientX, clientY) {
    const { x, y } = this.frame.getBoundingClientRect();
    return {
      x: this.box.x + (clientX - x - this.left) / this.cell,
      y: this.box.y + (clientY - y - this.top) / this.cell,
    };
  }

  /** Bring a point into sight, if it is near the edge or past it. The buttons zoom towards it. */
  reveal(point) {
    this.subject = point;
    if (this.zoom === 1 || this.pointers.size || this.isWithin(0.8, point)) return;
    this.centre = point;
    this.update();
  }

  /** Say whether a point is in the middle of the frame, which is this share of it. */
  isWithin(share, point) {
    const isNear = (axis, pixels) => 2 * Math.abs(point[axis] - this.centre[axis]) * this.cell <= share * pixels;
    return isNear("x", this.frame.clientWidth) && isNear("y", this.frame.clientHeight);
  }

  /** Zoom, and keep the point `fixed` where it is on the screen. */
  zoomBy(factor, fixed = this.centre) {
    const zoom = clamp(this.zoom * factor, 1, this.greatestZoom);
    const towards = axis => fixed[axis] + ((this.centre[axis] - fixed[axis]) * this.zoom) / zoom;
    Object.assign(this, { centre: { x: towards("x"), y: towards("y") }, zoom });
    this.update();
  }

  update() {
    const { box, frame } = this;
    const [width, height] = [frame.clientWidth, frame.clientHeight];
    const fitted = margin => Math.max(0.001, Math.min((width - 2 * margin) / box.width, (height - 2 * margin) / box.height));
    const isSmall = fitted(0) < SMALL_CELL;
    const margin = isSmall ? MARGIN : 0;
    this.greatestZoom = isSmall ? LARGEST_CELL / fitted(margin) : 1;
    this.zoom = Math.min(this.zoom, this.greatestZoom);
    const cell = (this.cell = fitted(margin) * this.zoom);
    const within = (axis, size, pixels) => {
      const half = Math.min((pixels / 2 - margin) / cell, box[size] / 2);
      return clamp(this.centre[axis], box[axis] + half, box[axis] + box[size] - half);
    };
    this.centre = { x: within("x", "width", width), y: within("y", "height", height) };
    this.left = width / 2 - (this.centre.x - box.x) * cell;
    this.top = height / 2 - (this.centre.y - box.y) * cell;
    frame.classList.toggle("zoomable", isSmall);
    frame.classList.toggle("zoomed", this.zoom > 1);
    this.onChange();
  }

  addControls() {
    const { frame, pointers } = this;
    const buttons = add(frame, "div", "zoom");
    for (const [textContent, title, factor] of [["+", "Zoom in", 2], ["−", "Zoom out", 0.5]]) {
      const button = Object.assign(add(buttons, "button"), { textContent, title, ariaLabel: title });
      button.addEventListener("click", () => {
        if (this.subject && this.isWithin(1, this.subject)) this.centre = this.subject;
        this.zoomBy(factor);
      });
    }
    frame.addEventListener("wheel", event => {
      if (this.greatestZoom === 1 || (this.zoom === 1 && event.deltaY > 0)) return;
      event.preventDefault();
      const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
      this.zoomBy(2 ** (-pixels / 200), this.pointAt(event.clientX, event.clientY));
    }, { passive: false });
    // A page that drags a piece calls preventDefault on the press, and then the board stays put.
    document.addEventListener("pointerdown", event => {
      const isOnBoard = frame.contains(event.target) && !buttons.contains(event.target);
      if (isOnBoard && !event.defaultPrevented && event.button === 0) pointers.set(event.pointerId, event);
    });
    document.addEventListener("pointermove", event => pointers.has(event.pointerId) && this.drag(event));
    for (const end of ["pointerup", "pointercancel"]) {
      document.addEventListener(end, event => pointers.delete(event.pointerId));
    }
  }

  /** One pointer pans, and two pinch. */
  drag(event) {
    const last = this.pointers.get(event.pointerId);
    const other = [...this.pointers.values()].find(each => each !== last);
    this.pointers.set(event.pointerId, event);
    if (other) {
      const span = ({ clientX, clientY }) => Math.hypot(clientX - other.clientX, clientY - other.clientY) || 1;
      this.zoomBy(span(event) / span(last), this.pointAt(other.clientX, other.clientY));
    } else if (this.zoom > 1) {
      const x = this.centre.x - (event.clientX - last.clientX) / this.cell;
      const y = this.centre.y - (event.clientY - last.clientY) / this.cell;
      this.centre = { x, y };
      this.update();
    }
  }
}
