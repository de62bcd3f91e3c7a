// The controls. This follows boards.js in one script.

const MOST_LISTED = 4095;
const ROW_HEIGHT = 28; // pixels
const ROWS_IN_GROUP = 32; // the browser skips groups that are out of sight
const SPEEDS = [0.5, 1, 2, 4, 10, 30, 100, 1000, 10000]; // moves a second
const LONGEST_SHOW = 60; // seconds, at the speed that is first chosen
const LONGEST_GLIDE = 0.35;

const part = id => document.getElementById(id);
const grouped = number => number.toLocaleString("en");
const data = JSON.parse(part("data").textContent);
const moves = data.moves.map(name => data.names[name]);
const film = data.texts ? null : new Film(data);
const boardIn = id => (film ? new PictureBoard(part(id), film) : new TextBoard(part(id), data.texts));
const [board, list, scrubber, speed] = [boardIn("board"), part("moves"), part("scrubber"), part("speed")];
const rows = [];

let position = 0;
let frameRequest = null; // set while playing

function go(step, glideSeconds = 0) {
  rows[position - 1]?.removeAttribute("aria-current");
  position = Math.max(0, Math.min(moves.length, step));
  const name = position ? moves[position - 1] : "Start";
  const count = `${grouped(position)} of ${grouped(moves.length)}`;
  const description = position ? `Move ${count}: ${name}` : name;
  rows[position - 1]?.setAttribute("aria-current", "step");
  list.scrollTop = (position - 0.5) * ROW_HEIGHT - list.clientHeight / 2;
  part("board").style.setProperty("--glide", `${glideSeconds}s`);
  board.show(position, `The board. ${description}`);
  part("move").textContent = name;
  part("count").textContent = count;
  scrubber.value = position;
  scrubber.setAttribute("aria-valuetext", description);
  for (const id of ["first", "back"]) part(id).setAttribute("aria-disabled", position === 0);
  for (const id of ["forward", "last"]) part(id).setAttribute("aria-disabled", position === moves.length);
}

/** Moves are not spoken while they play: speech could not keep up. */
function announce() {
  const ending = position === moves.length ? ". Goal reached." : "";
  part("spoken").textContent = scrubber.getAttribute("aria-valuetext") + ending;
}

function showPlaying(isPlaying) {
  part("play").classList.toggle("playing", isPlaying);
  part("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
}

function pause() {
  cancelAnimationFrame(frameRequest);
  frameRequest = null;
  showPlaying(false);
}

function jump(step) {
  pause();
  go(step, Math.abs(step - position) === 1 ? LONGEST_GLIDE : 0);
  announce();
}

function play() {
  let due = position === moves.length ? 0 : 1; // moves, and fractions of one
  let then;
  if (position === moves.length) go(0);
  const frame = now => {
    const rate = Number(speed.value);
    due += Math.min((now - (then ?? now)) / 1000, 0.25) * rate; // a hidden tab gets no frames
    then = now;
    if (due >= 1) go(position + Math.floor(due), rate <= 10 ? Math.min(LONGEST_GLIDE, 0.9 / rate) : 0);
    due %= 1;
    if (position < moves.length) {
      frameRequest = requestAnimationFrame(frame);
    } else {
      pause();
      announce();
    }
  };
  frameRequest = requestAnimationFrame(frame);
  showPlaying(true);
}

function changeSpeed(notches) {
  speed.selectedIndex = Math.max(0, Math.min(speed.length - 1, speed.selectedIndex + notches));
  part("spoken").textContent = `${speed.value} moves a second`;
}

const actions = {
  first: () => jump(0),
  back: () => jump(position - 1),
  play: () => (frameRequest === null ? play() : (pause(), announce())),
  forward: () => jump(position + 1),
  last: () => jump(moves.length),
};
const keys = {
  " ": actions.play,
  ArrowLeft: actions.back,
  ArrowRight: actions.forward,
  Home: actions.first,
  End: actions.last,
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
};

for (const [id, action] of Object.entries(actions)) part(id).addEventListener("click", action);
document.addEventListener("keydown", event => {
  const isTaken = event.target === speed || (event.key === " " && event.target.matches("button"));
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !keys[event.key]) return;
  event.preventDefault();
  keys[event.key]();
});
scrubber.max = moves.length;
scrubber.addEventListener("input", () => {
  pause();
  go(scrubber.valueAsNumber);
});
list.addEventListener("click", ({ target }) => target.matches("li") && jump(target.value));

for (const rate of SPEEDS) speed.add(new Option(`${grouped(rate)} / s`, rate));
speed.value = SPEEDS.find(rate => rate >= Math.max(2, moves.length / LONGEST_SHOW));
if (moves.length <= MOST_LISTED) {
  list.style.lineHeight = `${ROW_HEIGHT}px`;
  while (rows.length < moves.length) {
    const names = moves.slice(rows.length, rows.length + ROWS_IN_GROUP);
    const group = Object.assign(add(list, "ol"), { role: "none" });
    group.style.height = `${names.length * ROW_HEIGHT}px`;
    for (const name of names) {
      const row = { role: "listitem", value: rows.length + 1, textContent: name, title: name };
      rows.push(Object.assign(add(group, "li"), row));
    }
  }
} else {
  list.hidden = true;
  part("unlisted").hidden = false;
}
part("download").href = URL.createObjectURL(new Blob([moves.map(name => `${name}\n`).join("")], { type: "text/plain" }));
boardIn("goal").show(moves.length, "The goal position");
go(0);
