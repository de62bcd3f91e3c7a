// The buttons that play a sequence of steps, and the clock that runs while it plays.

let nextFrame = null; // set while playing

/** At each frame, give `advance` the steps that are due, with a fraction, until it returns false. */
function startClock(advance) {
  let before;
  const frame = now => {
    const seconds = Math.min((now - (before ?? now)) / 1000, 0.25); // a hidden tab gets no frames
    before = now;
    if (advance(seconds * byId("speed").value)) nextFrame = requestAnimationFrame(frame);
    else pause();
  };
  awaitFrame(frame);
}

function pause() {
  awaitFrame(null);
}

function awaitFrame(frame) {
  cancelAnimationFrame(nextFrame);
  nextFrame = frame && requestAnimationFrame(frame);
  byId("play").classList.toggle("playing", frame !== null);
  byId("play").setAttribute("aria-label", frame ? "Pause" : "Play");
}

/** Give each button its action, by id, and list the speeds. Return the actions by their keys. */
function connectControls(actions, speeds) {
  for (const [id, action] of Object.entries(actions)) byId(id).addEventListener("click", action);
  for (const speed of speeds) byId("speed").add(new Option(`${withCommas(speed)} / s`, speed));
  const { first, back, play, forward, last } = actions;
  return { Home: first, ArrowLeft: back, " ": play, ArrowRight: forward, End: last };
}
