// Picking pieces up and putting them down, by mouse, finger or keyboard.

const DRAG_PIXELS = 5; // a pointer that goes less far has clicked
const SLACK_PIXELS = 14;
const SPRING_MILLISECONDS = 180;
const ARROWS = {
  ArrowLeft: [-1, 0], ArrowRight: [1, 0], ArrowUp: [0, -1], ArrowDown: [0, 1],
  Home: [-1, -1], PageUp: [1, -1], End: [-1, 1], PageDown: [1, 1],
};

/** `play(move, isDropped)` makes a move, and `say(text)` tells the player why none was made. */
class Dragging {
  constructor(board, play, say) {
    Object.assign(this, { board, play, say, marks: [] });
    board.frame.addEventListener("pointerdown", event => this.press(event));
    board.frame.addEventListener("pointermove", event => this.drag(event));
    board.frame.addEventListener("pointerup", event => this.release(event));
    board.frame.addEventListener("pointercancel", () => this.letGo());
  }

  get slack() {
    return Math.max(0.25, SLACK_PIXELS / this.board.cell);
  }

  /** Begin a turn with the pieces that the board shows. */
  offer(moves) {
    this.destinations = new Destinations(this.board.backdrop, this.board.pieces, moves);
    for (const [key] of this.board.pieces) {
      this.board.elementOf(key).classList.toggle("movable", this.destinations.placesOf(key).length > 0);
      this.board.elementOf(key).style.translate = "";
    }
    this.grip = this.hinted = undefined;
    this.choose();
  }

  hint(name) {
    this.hinted = this.destinations.moves.find(move => move.name === name);
    this.light();
  }

  choose(key) {
    this.board.elementOf(this.chosen)?.classList.remove("chosen");
    this.board.elementOf(key)?.classList.add("chosen");
    Object.assign(this, { chosen: key, aim: undefined });
    this.light();
  }

  /** Light up the places of the chosen piece, or else the hinted move. */
  light() {
    for (const mark of this.marks) mark.remove();
    const mark = (shape, className) => {
      const element = add(this.board.picture, "div", className);
      this.board.place(element, shape);
      return element;
    };
    this.marks = this.destinations.placesOf(this.chosen).map(place => mark(place.to, place === this.aim ? "place aimed" : "place"));
    if (this.hinted) {
      const farthest = least(this.destinations.places.filter(({ move }) => move === this.hinted), place => -travel(place));
      if (farthest) this.marks.push(mark(farthest.from, "place hinted"), mark(farthest.to, "place hinted target"));
      else this.marks.push(...this.hinted.spots.map(shape => mark(shape, "place hinted")));
    }
  }

  press(event) {
    if (event.button || !event.isPrimary || event.target.closest("button")) return;
    const point = this.board.pointAt(event);
    const top = event.pointerType === "touch" ? this.destinations.topAt(point) : undefined;
    const piece = top ?? this.destinations.pieceAt(point, this.slack);
    this.grip = { piece, point, isDragged: false };
    if (!piece) return; // the board may be panned
    event.preventDefault();
    this.board.frame.setPointerCapture(event.pointerId);
  }

  drag(event) {
    const { grip, board } = this;
    if (!grip?.piece || !event.isPrimary) return;
    const point = board.pointAt(event);
    if (!grip.isDragged && between(point, grip.point) * board.cell < DRAG_PIXELS) return;
    if (!grip.isDragged) this.choose(grip.piece.key);
    grip.isDragged = true;
    const [dx, dy, centre] = [point.x - grip.point.x, point.y - grip.point.y, centreOf(grip.piece)];
    board.elementOf(grip.piece.key).style.translate = `${dx * board.cell}px ${dy * board.cell}px`;
    this.aim = this.destinations.dropped(grip.piece.key, { x: centre.x + dx, y: centre.y + dy }, this.slack);
    this.light();
  }

  release(event) {
    const { grip, aim } = this;
    if (!grip || !event.isPrimary) return;
    if (grip.isDragged && aim) {
      this.grip = undefined;
      this.play(aim.move, true);
    } else if (grip.isDragged) {
      this.refuse(this.chosen);
    } else {
      this.grip = undefined;
      if (between(this.board.pointAt(event), grip.point) * this.board.cell < DRAG_PIXELS) this.click(grip);
    }
  }

  click({ point, piece }) {
    const { destinations, chosen } = this;
    const move = chosen === undefined ? destinations.pressed(point) : destinations.clicked(chosen, point)?.move;
    const { key } = destinations.topAt(point) ?? piece ?? {};
    if (move) this.play(move, false);
    else if (key === chosen) this.choose();
    else if (destinations.placesOf(key).length) this.choose(key);
    else this.refuse(chosen ?? key);
  }

  refuse(key) {
    if (this.destinations.moves.length) this.say(this.destinations.placesOf(key).length ? "It cannot go there." : "That piece cannot move now.");
    this.letGo();
  }

  /** Let the chosen piece spring back to where it stands. */
  letGo() {
    const element = this.board.elementOf(this.chosen);
    if (element?.style.translate) {
      const duration = matchMedia("(prefers-reduced-motion: reduce)").matches ? 0 : SPRING_MILLISECONDS;
      element.animate({ translate: [element.style.translate, "0 0"] }, { duration, easing: "ease-out" });
      element.style.translate = "";
    }
    this.grip = undefined;
    this.choose();
  }

  /** Obey a key, and return the move that it makes, if any. */
  type(key) {
    const { destinations, chosen } = this;
    const next = step => {
      const at = destinations.movable.findIndex(shape => shape.key === chosen);
      this.choose(destinations.movable.at(at < 0 ? Math.min(step, 0) : (at + step) % destinations.movable.length)?.key);
    };
    if (key === "Enter") return this.aim?.move;
    if (key === "Escape") this.letGo();
    else if (key === " ") next(1);
    else if (chosen === undefined && destinations.isSteered) return destinations.steered(ARROWS[key]);
    else if (chosen === undefined) next(Math.sign(ARROWS[key][0] || ARROWS[key][1]));
    else {
      this.aim = destinations.nextPlace(chosen, this.aim?.to ?? destinations.pieces.get(chosen), ARROWS[key]) ?? this.aim;
      this.light();
    }
    return undefined;
  }
}
