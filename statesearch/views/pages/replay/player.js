// The controls. This follows playback.js, recording.js and move_list.js in one script.

const SPEEDS = [0.5, 1, 2, 4, 10, 30, 100, 1000, 10000]; // moves per second
const LONGEST_SHOW = 60; // seconds, at the speed that is first chosen
const ADDRESS_INTERVAL = 350; // milliseconds

const moves = data.moves.map(name => data.names[name]);
const words = data.described.map(text => data.words[text]);
const recording = data.texts ? null : new Recording(data);
const showStep = projector(byId("board"), data, recording);
const longestGlide = recording?.extent.some(({ motion }) => motion !== "slide") ? 0.7 : 0.35; // seconds
const list = new MoveList(byId("moves"), moves, words, jump);
const [scrubber, speed, number] = ["scrubber", "speed", "number"].map(byId);

let position = 0;
let addressTimer = null;
let isTabbing = false; // whether the focus got where it is by the keyboard

function go(step, glideSeconds = 0) {
  const before = position;
  position = clamp(step, 0, moves.length);
  const name = position ? moves[position - 1] : "Start";
  const text = words[position - 1] ?? name;
  const description = position ? `Move ${withCommas(position)} of ${withCommas(moves.length)}: ${text}` : name;
  list.mark(position);
  byId("move").textContent = text;
  byId("name").textContent = text === name ? "" : name;
  showStep(position, `The board. ${description}`, { isMove: Math.abs(position - before) === 1, seconds: glideSeconds });
  scrubber.value = number.value = position;
  scrubber.setAttribute("aria-valuetext", description);
  for (const id of ["first", "back"]) byId(id).setAttribute("aria-disabled", position === 0);
  for (const id of ["forward", "last"]) byId(id).setAttribute("aria-disabled", position === moves.length);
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
  byId("spoken").textContent = scrubber.getAttribute("aria-valuetext") + ending;
}

function jump(step) {
  pause();
  list.follow();
  go(step, Math.abs(step - position) === 1 ? longestGlide : 0);
  announce();
}

function play() {
  let due = position === moves.length ? 0 : 1; // moves, and fractions of one
  list.follow();
  if (position === moves.length) go(0);
  startClock(steps => {
    const rate = Number(speed.value);
    due += steps;
    if (due >= 1) go(position + Math.floor(due), rate <= 10 ? Math.min(longestGlide, 0.9 / rate) : 0);
    due %= 1;
    if (position === moves.length) announce();
    return position < moves.length;
  });
}

function changeSpeed(notches) {
  speed.selectedIndex = clamp(speed.selectedIndex + notches, 0, speed.length - 1);
  byId("spoken").textContent = `${speed.value} moves a second`;
}

const actions = {
  first: () => jump(0),
  back: () => jump(position - 1),
  play: () => (nextFrame === null ? play() : (pause(), announce())),
  forward: () => jump(position + 1),
  last: () => jump(moves.length),
};
const keys = {
  ...connectControls(actions, SPEEDS),
  "-": () => changeSpeed(-1),
  "+": () => changeSpeed(1),
  "=": () => changeSpeed(1),
};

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
byId("total").textContent = `of ${withCommas(moves.length)}`;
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

speed.value = SPEEDS.find(rate => rate >= Math.max(2, moves.length / LONGEST_SHOW));
byId("unlisted").hidden = !byId("moves").hidden;
byId("download").href = URL.createObjectURL(new Blob([moves.map(name => `${name}\n`).join("")], { type: "text/plain" }));
projector(byId("goal"), data, recording, true)(moves.length, "The goal position");
go(positionInAddress());
