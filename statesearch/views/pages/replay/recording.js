// The pictures of a path. The data is described in animation.py.

/** Every change to every piece, which can be played in either direction. */
class Recording {
  constructor({ looks, backdrop, steps }) {
    const shape = (look, x, y, layer) => {
      const [width, height, colour, label, motion] = looks[look];
      return { x, y, width, height, colour, label, motion, layer };
    };
    this.backdrop = [];
    for (let at = 0; at < backdrop.length; at += 3) this.backdrop.push(shape(...backdrop.slice(at, at + 3)));
    const latest = [];
    this.steps = steps.map((numbers, step) => {
      const changes = [];
      for (let at = 0; at < numbers.length; at += 5) {
        const [key, look, x, y, layer] = numbers.slice(at, at + 5);
        const from = latest[key];
        latest[key] = look === null ? undefined : shape(look, x, y, layer);
        changes.push({ step, key, from, to: latest[key] });
      }
      return changes;
    });
    const changes = this.steps.flat();
    this.extent = changes.map(({ to }) => to).filter(Boolean);
    this.trail = this.findTrail(changes.filter(change => change.from && change.to && hasMoved(change)));
    Object.assign(this, { step: -1, pieces: new Map() });
  }

  /** Return the moves that leave a line: those of a lone walker, or of tiny pieces on a map. */
  findTrail(moves) {
    const { width, height } = boxAround([...this.backdrop, ...this.extent]);
    const isTiny = ({ to }) => Math.max(to.width, to.height) < Math.min(width, height) / 50;
    const isWalker = moves.length > 1 && moves.every(({ key }) => key === moves[0].key);
    return (isWalker || moves.every(isTiny)) && moves.every(({ to }) => to.motion === "slide") ? moves : [];
  }

  pictureAt(step) {
    const put = (key, shape) => (shape ? this.pieces.set(key, shape) : this.pieces.delete(key));
    while (this.step < step) for (const { key, to } of this.steps[++this.step]) put(key, to);
    while (this.step > step) for (const { key, from } of this.steps[this.step--]) put(key, from);
    return this.pieces;
  }
}

/** Return a function that shows any step of the path on a stage. */
function projector(stage, data, recording, isStill = false) {
  if (data.texts) {
    const board = new TextBoard(stage);
    return step => board.show(data.texts[step]);
  }
  const board = new Board(stage, recording.backdrop, { extent: recording.extent, isStill });
  return (step, description, motion) => {
    board.show(recording.pictureAt(step), motion);
    board.showTrail(recording.trail.filter(line => line.step <= step));
    board.describe(description);
  };
}
