// A search on a map, where each state is one cell.

class MapView {
  constructor(search, scene, width, height) {
    Object.assign(this, { search, scene, cell: Math.min(width / scene.width, height / scene.height) });
    this.origin = [(width - this.cell * scene.width) / 2, (height - this.cell * scene.height) / 2].map(Math.round);
    this.places = Int32Array.from(search.state, state => this.placeOf(state));
    this.shades = new Raster(scene.width, scene.height);
    this.nodes = new Int32Array(scene.width * scene.height); // the one that each cell shows
    this.colours = ROLES.map((role, at) => pixelOf(role, at % 2 ? 255 : 150));
    this.ground = document.createElement("canvas");
    const cell = Math.max(this.cell, 1);
    scene.draw(penFor(this.ground, cell * scene.width, cell * scene.height), scene.backdrop, cell, false);
    this.marks = scene.backdrop.filter(number => {
      const { label, width, height } = scene.shapes[number];
      return label && width === 1 && height === 1;
    }).slice(0, 50);
  }

  placeOf(state) {
    const { scene } = this;
    const { x, y } = scene.shapes[scene.pictures[state][0]];
    return (y - scene.top) * scene.width + x - scene.left;
  }

  centre(place) {
    const { cell, scene } = this;
    return [((place % scene.width) + 0.5) * cell, (Math.floor(place / scene.width) + 0.5) * cell];
  }

  /** Shade each cell by its latest expansion, or else as frontier. */
  shade(time) {
    const { search, places, nodes, colours } = this;
    const { pixels } = this.shades;
    const passBegan = search.restarts.findLast(restart => restart <= time) ?? 0;
    pixels.fill(0);
    nodes.fill(-1);
    for (let node = 0; node < search.size && search.reached[node] <= time; node++) {
      if (search.reached[node] < passBegan) continue;
      pixels[places[node]] = colours[2 * search.backward[node] + 1];
      nodes[places[node]] = node;
    }
    for (let step = 0; step < Math.min(time, search.length); step++) {
      const node = search.order[step];
      const isEarlier = step + 1 < passBegan;
      if (isEarlier && nodes[places[node]] >= 0) continue;
      pixels[places[node]] = colours[isEarlier ? EARLIER : 2 * search.backward[node]];
      nodes[places[node]] = node;
    }
  }

  draw(pen, time, chosen) {
    const { search, scene, cell } = this;
    if (time !== this.time) this.shade((this.time = time));
    pen.translate(...this.origin);
    for (const layer of [this.ground, this.shades.flushed()]) {
      pen.imageSmoothingEnabled = cell * devicePixelRatio < 2;
      pen.drawImage(layer, 0, 0, cell * scene.width, cell * scene.height);
    }
    if (cell >= 8) this.rule(pen);
    const thickness = Math.max(2, cell / 4);
    if (chosen >= 0) {
      const way = search.ancestors(chosen).map(node => this.centre(this.places[node]));
      strokeThrough(pen, [way], "chosen", thickness / 2);
      dot(pen, way[0], Math.max(3.5, cell / 3), themeColour("chosen"));
    }
    if (time >= search.length) {
      strokeThrough(pen, [search.path.map(state => this.centre(this.placeOf(state)))], "path", thickness);
    }
    if (cell >= 8) scene.draw(pen, this.marks, cell, true);
    else {
      for (const { x, y, colour } of this.marks.map(number => scene.shapes[number])) {
        const point = [(x - scene.left + 0.5) * cell, (y - scene.top + 0.5) * cell];
        dot(pen, point, 5.5, "#000");
        dot(pen, point, 4.5, colour);
      }
    }
  }

  rule(pen) {
    const { scene, cell } = this;
    pen.fillStyle = "#8883";
    for (let x = 0; x <= scene.width; x++) pen.fillRect(Math.round(x * cell), 0, 1, scene.height * cell);
    for (let y = 0; y <= scene.height; y++) pen.fillRect(0, Math.round(y * cell), scene.width * cell, 1);
  }

  nodeAt(x, y) {
    const { scene, cell, origin } = this;
    const [column, row] = [x - origin[0], y - origin[1]].map(offset => Math.floor(offset / cell));
    return column >= 0 && column < scene.width ? (this.nodes[row * scene.width + column] ?? -1) : -1;
  }
}
