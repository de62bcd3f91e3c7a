// The routes by which pieces get from one picture to the next, for each `motion` of a shape.
//
// A move is {key, from, to}. A pose is a shape on its way, perhaps with a `turn` and a `scale`,
// and with the `offset`, from 0 to 1, at which it is reached.

const CLEARANCE = 0.2; // cells
const FLIP_POSES = 24;

const centreOf = ({ x, y, width, height }) => ({ x: x + width / 2, y: y + height / 2 });
const hasMoved = ({ from, to }) => from.x !== to.x || from.y !== to.y;
const hasChanged = ({ from, to }) => ["x", "y", "width", "height", "colour"].some(part => from[part] !== to[part]);

function boxAround(shapes) {
  if (!shapes.length) return { x: 0, y: 0, width: 1, height: 1 };
  let [left, top, right, bottom] = [Infinity, Infinity, -Infinity, -Infinity];
  for (const { x, y, width, height } of shapes) {
    [left, top] = [Math.min(left, x), Math.min(top, y)];
    [right, bottom] = [Math.max(right, x + width), Math.max(bottom, y + height)];
  }
  return { x: left, y: top, width: right - left, height: bottom - top };
}

/** Return how many cells these shapes need above the picture, to move in. */
function headroomFor(shapes) {
  const needs = ({ motion, width, height }) => ({ lift: height + CLEARANCE, flip: width / 3 })[motion] ?? 0;
  return shapes.reduce((most, shape) => Math.max(most, needs(shape)), 0);
}

/** Return the route of each piece that has one, and the hinge: the line under a pile that flips. */
function planMotion(moves, top, headroom) {
  const routes = new Map();
  for (const move of moves.filter(hasChanged)) {
    const isLifted = move.to.motion === "lift" && move.from.x !== move.to.x;
    routes.set(move.key, { poses: isLifted ? lifted(move, top) : [move.from, move.to], easing: "ease-in-out" });
  }
  const flipping = moves.filter(({ to }) => to.motion === "flip");
  const pile = pileOf(flipping);
  if (!pile.length) return { routes };
  const box = boxAround(pile.map(({ from }) => from));
  for (const move of pile) routes.set(move.key, { poses: flipped(move, box, top - headroom), easing: "ease-in-out" });
  const { x, width } = boxAround(flipping.map(({ from }) => from));
  return { routes, hinge: { x: x - 0.5, y: box.y + box.height, width: width + 1, height: 0 } };
}

/** Up until it is clear of the whole picture, across, and down, at an even pace. */
function lifted({ from, to }, top) {
  const y = top - to.height - CLEARANCE;
  const [up, across, down] = [from.y - y, Math.abs(to.x - from.x), to.y - y];
  const length = up + across + down;
  return [from, { ...from, y, offset: up / length }, { ...to, y, offset: (up + across) / length }, to];
}

/** Return the pieces that move, with any that lie between them, if they end up in reverse order. */
function pileOf(moves) {
  const moved = moves.filter(hasMoved);
  if (!moved.length) return [];
  const box = boxAround(moved.map(({ from }) => from));
  const middle = centreOf(box);
  const isMirrored = ({ from, to }) => ["x", "y"].every(
    axis => Math.abs(centreOf(from)[axis] + centreOf(to)[axis] - 2 * middle[axis]) < 0.01);
  return moved.every(isMirrored) ? moves.filter(isMirrored) : [];
}

/** Half a turn with the rest of the pile, which stays between its hinge and the ceiling. */
function flipped({ from, to }, pile, ceiling) {
  const [middle, own, floor] = [centreOf(pile), centreOf(from), pile.y + pile.height];
  const [dx, dy] = [own.x - middle.x, own.y - middle.y];
  const pose = (offset, shape, righted) => {
    const angle = Math.PI * offset;
    const [sin, cos] = [Math.sin(angle), Math.cos(angle)];
    const tall = pile.width * sin + pile.height * Math.abs(cos);
    const scale = Math.min(1, (floor - ceiling) / tall);
    const x = middle.x + scale * (dx * cos - dy * sin) - shape.width / 2;
    const y = floor - (scale * tall) / 2 + scale * (dx * sin + dy * cos) - shape.height / 2;
    return { ...shape, x, y, scale, offset, turn: angle - righted };
  };
  // Half way, each piece is turned end for end, so that its label lands the right way up.
  const half = Array.from({ length: FLIP_POSES / 2 + 1 }, (_, at) => at / FLIP_POSES);
  return [...half.map(offset => pose(offset, from, 0)), ...half.map(offset => pose(0.5 + offset, to, Math.PI))];
}
