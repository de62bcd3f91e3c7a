// A panel for each search, and the one slider that moves them all.

const scene = data.shapes && new Scene(data);
const SPEEDS = [1, 3, 10, 30, 100, 300, 1000, 3000, 10000, 30000]; // expansions a second
const SECONDS_TO_PLAY = 20; // at most, at the speed that the page opens with

class Panel {
  constructor(search) {
    Object.assign(this, { search, time: 0, pointedAt: -1, card: add(byId("panels"), "section", "card panel") });
    const heading = add(this.card, "div", "heading");
    add(heading, "h2").textContent = search.engine;
    this.tally = add(heading, "span", "tally");
    this.verdict = add(this.card, "p", search.isCutShort ? "verdict cut" : "verdict");
    this.verdict.textContent = `${search.verdict}.${search.hasFrontier ? "" : " The frontier is too large to draw."}`;
    this.canvas = add(add(this.card, "div", "stage"), "canvas");
    this.canvas.setAttribute("role", "img");
    this.canvas.setAttribute("aria-label", `What ${search.engine} has explored`);
    const detail = add(this.card, "div", "detail");
    const words = add(detail, "div");
    this.role = add(words, "p", "role");
    this.values = add(words, "p", "values");
    this.state = add(detail, scene && !data.isMap ? "canvas" : "pre", "state");
    const canBeSeen = node => (data.pictures ?? data.texts)[search.state[node]] !== null;
    const point = ({ offsetX, offsetY }) => this.choose(this.view?.nodeAt(offsetX, offsetY, this.time, canBeSeen) ?? -1);
    this.canvas.addEventListener("pointermove", point);
    this.canvas.addEventListener("pointerdown", point);
    this.canvas.addEventListener("pointerleave", event => event.pointerType === "mouse" && this.choose(-1));
    this.stateSize = [0, 0];
    new ResizeObserver(() => this.fit()).observe(this.canvas);
  }

  fit() {
    const isOnMap = data.isMap && byId("view").value === "Map";
    this.card.classList.toggle("on-map", data.isMap);
    const size = [this.canvas.clientWidth, this.canvas.clientHeight];
    if (size.includes(0)) return;
    Object.assign(this, { size, stateSize: [this.state.clientWidth, this.state.clientHeight] });
    this.view = isOnMap ? new MapView(this.search, scene, ...size) : new TreeView(this.search, data.texts, ...size);
    this.draw();
  }

  choose(node) {
    if (node === this.pointedAt) return;
    this.pointedAt = node;
    this.draw();
  }

  show(time) {
    if (Math.min(time, this.search.length) === this.time) return;
    Object.assign(this, { time: Math.min(time, this.search.length), pointedAt: -1 });
    this.draw();
  }

  draw() {
    const { search, time } = this;
    const chosen = this.pointedAt >= 0 ? this.pointedAt : (search.order[time - 1] ?? -1);
    this.tally.textContent = `${withCommas(time)} of ${withCommas(search.length)} expanded`;
    this.verdict.classList.toggle("pending", time < search.length && !search.isCutShort);
    this.view?.draw(penFor(this.canvas, ...this.size), time, chosen);
    this.describe(chosen);
  }

  describe(node) {
    const { search, state, stateSize: [width, height] } = this;
    const pen = state.tagName === "CANVAS" && penFor(state, width, height);
    if (node < 0) {
      this.role.textContent = search.length ? "Nothing is expanded yet" : "No expansion was seen";
      this.values.textContent = state.textContent = "";
      return;
    }
    const role = search.isExpanded(node, this.time) ? `Expansion ${withCommas(search.expanded[node])}` : "Reached, not expanded";
    this.role.textContent = role + (search.backward[node] ? ", backward" : "");
    this.values.textContent = Object.entries(search.values(node)).map(pair => pair.join(" = ")).join(", ");
    if (!scene) state.textContent = data.texts[search.state[node]];
    else if (data.isMap) {
      const { x, y } = scene.shapes[scene.pictures[search.state[node]][0]];
      state.textContent = `(${x}, ${y})`;
    } else {
      const cell = Math.min(width / scene.width, height / scene.height);
      pen.translate(Math.floor(width - cell * scene.width), 0);
      scene.draw(pen, scene.backdrop, cell, false);
      scene.draw(pen, scene.pictures[search.state[node]], cell, true);
    }
  }
}

const searches = data.searches.map(columns => new Search(columns));
const panels = searches.map(search => new Panel(search));
const end = Math.max(...searches.map(search => search.length));
let now = 0; // with a fraction while playing

function goTo(time) {
  now = clamp(time, 0, end);
  const whole = Math.floor(now);
  byId("scrubber").value = whole;
  byId("count").textContent = `Step ${withCommas(whole)} of ${withCommas(end)}`;
  for (const panel of panels) panel.show(whole);
}

function play() {
  if (now >= end) goTo(0);
  startClock(steps => {
    goTo(now + steps);
    return now < end;
  });
}

function jumpTo(time) {
  pause();
  goTo(time);
}

const ACTIONS = {
  first: () => jumpTo(0),
  back: () => jumpTo(Math.floor(now) - 1),
  play: () => (nextFrame === null ? play() : pause()),
  forward: () => jumpTo(Math.floor(now) + 1),
  last: () => jumpTo(end),
};
const KEYS = connectControls(ACTIONS, SPEEDS);

addEventListener("keydown", event => {
  const isTaken = event.target.tagName === "SELECT" || (event.key === " " && event.target.tagName === "BUTTON");
  if (isTaken || event.altKey || event.ctrlKey || event.metaKey || !(event.key in KEYS)) return;
  event.preventDefault();
  KEYS[event.key]();
});
byId("scrubber").max = end;
byId("scrubber").addEventListener("input", event => jumpTo(Number(event.target.value)));
byId("speed").value = SPEEDS.find(speed => speed * SECONDS_TO_PLAY >= end) ?? SPEEDS.at(-1);
byId("view").hidden = !data.isMap;
for (const source of [byId("view"), matchMedia("(prefers-color-scheme: dark)")]) {
  source.addEventListener("change", () => {
    theme.clear();
    for (const panel of panels) panel.fit();
  });
}
for (const entry of document.querySelectorAll("#legend [class^=backward]")) {
  entry.hidden = !searches.some(search => search.backward.includes(1));
}
document.querySelector("#legend .earlier").hidden = !(data.isMap && searches.some(search => search.restarts.length));
goTo(end);
