// A search as its tree, which grows from the left, and from the right if it goes backward.

const MOST_DRAWN_NODES = 1500; // a larger tree is shaded pixel by pixel
const NEVER = 2 ** 31 - 1;

class TreeView {
  constructor(search, texts, width, height) {
    Object.assign(this, { search, texts, width, height });
    this.layOut();
    if (search.size > MOST_DRAWN_NODES) this.rasterise();
  }

  /** Give each leaf a row, and put each node at the middle of its leaves. */
  layOut() {
    const { size, parent, backward } = this.search;
    const [leaves, depth, next] = [0, 0, 0].map(() => new Int32Array(size));
    const [rows, deepest] = [[0, 0], [-1, -1]];
    for (let node = size - 1; node >= 0; node--) {
      leaves[node] ||= 1;
      if (parent[node] >= 0) leaves[parent[node]] += leaves[node];
    }
    const middle = new Float64Array(size);
    for (let node = 0; node < size; node++) {
      const [above, side] = [parent[node], backward[node]];
      next[node] = above < 0 ? rows[side] : next[above];
      if (above < 0) rows[side] += leaves[node];
      else next[above] += leaves[node];
      middle[node] = next[node] + leaves[node] / 2;
      depth[node] = above < 0 ? 0 : depth[above] + 1;
      deepest[side] = Math.max(deepest[side], depth[node]);
    }
    const columns = deepest[0] + deepest[1] + 2;
    this.row = (this.height - 10) / Math.max(...rows, 1);
    this.column = (this.width - 12) / Math.max(columns, 1);
    this.x = Float32Array.from(depth, (d, node) => 6 + this.column * (0.5 + (backward[node] ? columns - 1 - d : d)));
    this.y = middle.map((row, node) => 10 + (row / rows[backward[node]]) * (this.height - 10));
  }

  point(node) {
    return [this.x[node], this.y[node]];
  }

  edge(node) {
    const above = this.search.parent[node];
    return [this.point(above < 0 ? node : above), this.point(node)];
  }

  /** Note when each pixel is first reached and expanded, so that a frame never visits the nodes. */
  rasterise() {
    const { search, width, height, x, y } = this;
    this.raster = new Raster(width, height);
    [this.reached, this.expanded] = [0, 0].map(() => new Int32Array(width * height).fill(NEVER));
    this.sides = new Uint8Array(width * height);
    for (let node = 0; node < search.size; node++) {
      const above = search.parent[node] < 0 ? node : search.parent[node];
      const [across, down] = [x[above] - x[node], y[above] - y[node]];
      const length = Math.ceil(Math.max(Math.abs(across), Math.abs(down), 1));
      for (let along = 0; along <= length; along++) {
        const at = Math.floor(y[node] + (down * along) / length) * width + Math.floor(x[node] + (across * along) / length);
        this.reached[at] = Math.min(this.reached[at], search.reached[node]);
        this.expanded[at] = Math.min(this.expanded[at], search.expanded[node] || NEVER);
        this.sides[at] = 2 * search.backward[node];
      }
    }
  }

  draw(pen, time, chosen) {
    const { search } = this;
    const shown = [];
    if (this.raster) this.shade(pen, time);
    else for (let node = 0; node < search.size && search.reached[node] <= time; node++) shown.push(node);
    ROLES.forEach((role, at) => {
      strokeThrough(pen, shown.filter(node => search.role(node, time) === at).map(node => this.edge(node)), role, 1);
    });
    if (chosen >= 0) strokeThrough(pen, [search.ancestors(chosen).map(node => this.point(node))], "chosen", 2);
    if (time >= search.length) strokeThrough(pen, search.pathNodes.map(node => this.edge(node)), "path", 3);
    const colours = ROLES.map(themeColour);
    const radius = Math.max(1.2, Math.min(5, this.row / 2.5, this.column / 3));
    if (chosen >= 0) dot(pen, this.point(chosen), radius + 3, themeColour("chosen"));
    for (const node of shown) dot(pen, this.point(node), radius, colours[search.role(node, time)]);
    if (this.row >= 16 && this.column >= 36) this.label(pen, shown);
  }

  shade(pen, time) {
    const { reached, expanded, sides } = this;
    const { pixels } = this.raster;
    const colours = ROLES.map(role => pixelOf(role));
    for (let at = 0; at < pixels.length; at++) {
      pixels[at] = reached[at] > time ? 0 : colours[sides[at] + (expanded[at] > time ? 1 : 0)];
    }
    pen.drawImage(this.raster.flushed(), 0, 0, this.width, this.height);
  }

  /** Write each node's state above it and its f below, or only one of them if rows are close. */
  label(pen, nodes) {
    const [ink, quiet] = [themeColour("ink"), themeColour("quiet")];
    Object.assign(pen, { font: "11px system-ui, sans-serif", textAlign: "center", strokeStyle: themeColour("card"), lineWidth: 3 });
    const write = (text, node, offset, fillStyle) => {
      const most = Math.floor(this.column / 5.2);
      const words = [text.length > most ? `${text.slice(0, most - 1)}…` : text, this.x[node], this.y[node] + offset, this.column - 2];
      pen.strokeText(...words);
      Object.assign(pen, { fillStyle }).fillText(...words);
    };
    for (const node of nodes) {
      const { g, h, f } = this.search.values(node);
      const name = this.texts?.[this.search.state[node]]?.replaceAll("\n", " ");
      const sum = h === undefined ? g : this.column >= 60 ? `${g}+${h}=${f}` : f;
      write(name ?? sum, node, -10, ink);
      if (name !== undefined && this.row >= 32) write(sum, node, 12, quiet);
    }
  }

  /** Return the nearest node that can be looked at. */
  nodeAt(x, y, time, canBeSeen) {
    const { search } = this;
    let [nearest, least] = [-1, 24 ** 2];
    for (let node = 0; node < search.size && search.reached[node] <= time; node++) {
      const distance = (this.x[node] - x) ** 2 + (this.y[node] - y) ** 2;
      if (distance < least && canBeSeen(node)) [nearest, least] = [node, distance];
    }
    return nearest;
  }
}
