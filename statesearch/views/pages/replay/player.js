// The controls. This follows recording.js and move_list.js in one script.

const SPEEDS = [0.5, 1, 2, 4, 10, 30, 100, 1000, 10000]; // moves per second
const LONGEST_SHOW = 60; // seconds, at the speed that is first chosen
const ADDRESS_INTERVAL = 350; // milliseconds

const part = id => document.getElementById(id);
const grouped = number => number.toLocaleString("en");
const data = JSON.parse(part("data").textContent);
const moves = data.moves.map(name => data.names[name]);
const words = data.described.map(text => data.words[text]);
const recording = data.texts ? null : new Recording(data);
const showStep = projector(part("board"), data, recording);
const longestGlide = recording?.extent.some(({ motion }) => motion !== "slide") ? 0.7 : 0.35; // seconds
const list = new MoveList(part("moves"), moves, words, jump);
const [scrubber, speed, number] = ["scrubber", "speed", "number"].map(part);

let position = 0;
let frameRequest = null; // set while playing
let addressTimer = null;
let isTabbing = false; // whether the focus got where it is by the keyboard

function go(step, glideSeconds = 0) {
  const before = position;
  position = clamp(step, 0, moves.length);
  const name = position ? moves[position - 1] : "Start";
  const text = words[position - 1] ?? name;
  const description = position ? `Move ${grouped(position)} of ${grouped(moves.length)}: ${text}` : name;
  list.mark(position);
  part("move").textContent = text;
  part("name").textContent = text === name ? "" : name;
  showStep(position, `The board. ${description}`, { isMove: Math.abs(position - before) === 1, seconds: glideSeconds });
  scrubber.value = number.value = position;
  scrubber.setAttribute("aria-valuetext", description);
  for (const id of ["first", "back"]) part(id).setAttribute("aria-disabled", position === 0);
  for (const id of ["forward", "last"]) part(id).setAttribute("aria-disabled", position === moves.length);
  remember();
}

/** Keep the position in the address, for a reload or a link. Browsers limit how often. */
function remember() {
  if (addressTimer !== null || location.protocol === "about:" || position === positionInAddress()) return;
  history.replaceState(null, "", `#${position}`);
  addressTimer = setTimeout(() => {
    addressTimer = null;
    remember();
  }, ADDRESS_INTERVAL);
}

function positionInAddress() {
  return parseInt(location.hash.slice(1), 10) || 0;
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
  list.follow();
  go(step, Math.abs(step - position) === 1 ? longestGlide : 0);
  announce();
}

function play() {
  let due = position === moves.length ? 0 : 1; // moves, and fractions of one
  let then;
  list.follow();
  if (position === moves.length) go(0);
  const frame = now => {
    const rate = Number(speed.value);
    due += Math.min((now - (then ?? now)) / 1000, 0.25) * rate; // a hidden tab gets no frames
    then = now;
    if (due >= 1) go(position + Math.floor(due), rate <= 10 ? Math.min(longestGlide, 0.9 / rate) : 0);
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
  const { key, target } = event;
  isTabbing ||= key === "Tab";
  // A control keeps its own keys only for someone who came to it by the keyboard.
  const hasOwnKey = target === speed || (key === " " && target.matches("button"));
  const isTaken = (target === number && key !== " ") || (isTabbing && hasOwnKey);
  if (isTaken || event.ctrlKey || event.metaKey || event.altKey || !keys[key]) return;
  event.preventDefault();
  if (hasOwnKey || target === number) target.blur();
  keys[key]();
});
document.addEventListener("pointerdown", () => (isTabbing = false));
addEventListener("hashchange", () => jump(positionInAddress()));

scrubber.max = number.max = moves.length;
number.style.width = `${String(moves.length).length + 2}ch`;
part("total").textContent = `of ${grouped(moves.length)}`;
number.addEventListener("focus", () => {
  pause();
  number.select();
});
number.addEventListener("change", () => jump(Number.isNaN(number.valueAsNumber) ? position : Math.round(number.valueAsNumber)));
number.addEventListener("keyup", ({ key }) => key === "Enter" && !isTabbing && number.blur());
scrubber.addEventListener("input", () => {
  pause();
  list.follow();
  go(scrubber.valueAsNumber);
});

for (const rate of SPEEDS) speed.add(new Option(`${grouped(rate)} / s`, rate));
speed.value = SPEEDS.find(rate => rate >= Math.max(2, moves.length / LONGEST_SHOW));
part("unlisted").hidden = !part("moves").hidden;
part("download").href = URL.createObjectURL(new Blob([moves.map(name => `${name}\n`).join("")], { type: "text/plain" }));
projector(part("goal"), data, recording, true)(moves.length, "The goal position");
go(positionInAddress());
