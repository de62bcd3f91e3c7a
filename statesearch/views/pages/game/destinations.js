// Which legal move a drag, a click or an arrow means. The data is described in page.py.
//
// A place is {move, from, to}: somewhere that one move takes one piece.

const gapTo = ({ x, y, width, height }, point) => Math.hypot(
  Math.max(x - point.x, 0, point.x - x - width), Math.max(y - point.y, 0, point.y - y - height));
const between = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
const travel = ({ from, to }) => between(from, to);
const heading = ({ from, to }) => `${Math.sign(to.x - from.x)},${Math.sign(to.y - from.y)}`;

/** Return the first of the items with the least score. */
function least(items, score) {
  return items.reduce((best, item) => (score(item) < score(best) ? item : best), items[0]);
}

class Destinations {
  constructor(backdrop, pieces, moves) {
    Object.assign(this, { pieces, moves });
    // Of two moves that take a piece to one place, the one that disturbs less comes first.
    this.places = moves
      .toSorted((a, b) => a.shifts.length - b.shifts.length)
      .flatMap(move => move.shifts.map(to => ({ move, from: pieces.get(to.key), to })));
    this.movable = [...new Set(this.places.map(({ from }) => from))].sort((a, b) => a.x - b.x || a.y - b.y);
    const isLifted = [...pieces.values()].some(({ motion }) => motion === "lift");
    this.pegs = isLifted ? backdrop.filter(({ width, height }) => width < height) : [];
  }

  placesOf(key) {
    return this.places.filter(({ to }) => to.key === key);
  }

  /** Pieces that are lifted stand on pegs, and all that is nearest to a peg counts as on it. */
  sharesPeg(shape, point) {
    const pegAt = ({ x }) => least(this.pegs, peg => Math.abs(centreOf(peg).x - x));
    return this.pegs.length > 1 && shape.motion === "lift" && pegAt(centreOf(shape)) === pegAt(point);
  }

  /** Return the piece that can move from the peg at a point. */
  topAt(point) {
    return this.movable.find(shape => this.sharesPeg(shape, point));
  }

  /** Return the piece at a point, or else one that can move and is within `slack` cells of it. */
  pieceAt(point, slack) {
    const near = this.movable.filter(shape => gapTo(shape, point) <= slack);
    return [...this.pieces.values()].findLast(shape => !gapTo(shape, point))
      ?? least(near, shape => gapTo(shape, point)) ?? this.topAt(point);
  }

  /** Return the place of a piece whose centre is dropped at a point. */
  dropped(key, point, slack) {
    const distance = shape => between(centreOf(shape), point);
    const places = this.placesOf(key);
    const near = places.filter(({ from, to }) => gapTo(to, point) <= slack && distance(to) < distance(from));
    return places.find(({ to }) => this.sharesPeg(to, point)) ?? least(near, ({ to }) => distance(to));
  }

  /** Return the nearest place of a piece that covers a point which the piece does not. */
  clicked(key, point) {
    const covers = shape => !gapTo(shape, point) || this.sharesPeg(shape, point);
    return least(this.placesOf(key).filter(({ from, to }) => covers(to) && !covers(from)), travel);
  }

  /** Return the move that a click means with no piece chosen: a walker's step, or a switch. */
  pressed(point) {
    const switches = this.moves.filter(({ shifts, spots }) => !shifts.length && spots.some(spot => !gapTo(spot, point)));
    const offCentre = ({ spots }) => between(centreOf(boxAround(spots)), point);
    const walker = this.movable.find(({ key }) => this.placesOf(key).length === this.moves.length);
    const isStep = walker && this.isSteered && !this.pieceAt(point, 0);
    return least(switches, offCentre) ?? (isStep ? this.clicked(walker.key, point)?.move : undefined);
  }

  /** Say whether each move goes one way of its own, so that an arrow is enough to name it. */
  get isSteered() {
    const ways = new Set(this.places.map(heading));
    const isOneWay = move => new Set(this.places.filter(place => place.move === move).map(heading)).size === 1;
    return !this.pegs.length && ways.size === this.moves.length && this.moves.every(isOneWay);
  }

  steered([dx, dy]) {
    return this.places.find(place => heading(place) === `${dx},${dy}`)?.move;
  }

  /** Return the next place of a piece in a direction from `shape`. Its own has no move. */
  nextPlace(key, shape, [dx, dy]) {
    const ahead = ({ to }) => (to.x - shape.x) * dx + (to.y - shape.y) * dy;
    const places = [...this.placesOf(key), { to: this.pieces.get(key) }];
    return least(places.filter(place => ahead(place) > 0), ahead);
  }
}
