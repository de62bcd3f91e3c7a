// The game's page. The server keeps the game; this sends commands and shows each position.

const keyed = shapes => new Map(shapes.map(shape => [shape.key, shape]));
const MOVE_SECONDS = 0.3;
const SECONDS_TO_SOLVE = 12; // about, however many moves are left
const LEAST_BEAT = 0.04; // seconds between pictures
const POLL_SECONDS = { searching: 0.15, idle: 2 };
const GONE = "The game's server has stopped. Run statesearch play --web again, and open its new address.";
const SHORTCUTS = { u: "undo", z: "undo", y: "redo", h: "hint" };

let [game, position, board, dragging] = [];
let [queue, timer, movesPerSecond] = [Promise.resolve()];
let unanswered = 0;

/** Send a command after those before it. A function is asked for its command only then. */
function send(command, seconds = MOVE_SECONDS) {
  clearTimeout(timer);
  if (command.do !== "look") document.body.ariaBusy = true;
  unanswered++;
  queue = queue.then(async () => {
    const sent = command instanceof Function ? command() : command;
    const reply = sent && (await ask(sent));
    if (reply) show(reply, sent, seconds);
  }).catch(reportError).then(() => {
    if (--unanswered) return;
    document.body.ariaBusy = false;
    carryOn();
  });
}

async function ask(command) {
  const body = JSON.stringify({ ...command, game: game?.number });
  const response = await fetch(location.pathname, { method: "POST", body }).catch(() => undefined);
  const isGone = !response || response.status === 403;
  document.querySelector("main").inert = isGone;
  byId("gone").textContent = isGone ? GONE : "";
  if (isGone) dragging?.letGo();
  else if (!response.ok) say(await response.text());
  return response?.ok && response.json();
}

/** Play the next moves of a solution, or look again later. */
function carryOn() {
  const later = (seconds, ...sent) => (timer = setTimeout(() => send(...sent), 1000 * seconds));
  if (position?.movesToPlay && !byId("gone").textContent) {
    movesPerSecond ??= Math.max(2.5, position.movesToPlay / SECONDS_TO_SOLVE);
    const moves = Math.ceil(movesPerSecond * LEAST_BEAT);
    const beat = moves / movesPerSecond;
    later(Number.isFinite(moves) ? beat : 0, { do: "advance", moves: Math.min(moves, position.movesToPlay) }, moves > 1 ? 0 : 0.8 * beat);
  } else {
    movesPerSecond = undefined;
    later(position?.isSearching ? POLL_SECONDS.searching : POLL_SECONDS.idle, { do: "look" });
  }
}

function play(move, isDropped) {
  send({ do: "move", name: move.name }, isDropped && move.shifts.length === 1 ? 0 : MOVE_SECONDS);
}

function say(text) {
  byId("remark").textContent = text;
}

function show(reply, command, seconds) {
  const before = position;
  position = reply;
  if (reply.game) begin(reply.game);
  const differs = part => reply.game || JSON.stringify(before[part]) !== JSON.stringify(reply[part]);
  if (differs("picture") || differs("moves") || command.do === "move") {
    const isMove = !reply.game && (command.moves === 1 || ["move", "undo", "redo"].includes(command.do));
    draw(board, reply.picture, { isMove, seconds: isMove ? seconds : 0 });
    dragging?.offer(reply.moves);
    listMoves(reply.moves);
  }
  dragging?.hint(reply.hint);
  reply.moves.forEach(({ name }, at) => byId("moves").children[at].classList.toggle("hinted", name === reply.hint));
  if (command.do === "new") {
    byId("refusal").textContent = reply.error ?? "";
    if (reply.error) byId("refusal").scrollIntoView({ block: "nearest" });
    else byId("board").focus();
  }
  if (command.do !== "look" || differs("remark")) say((command.do !== "new" && reply.error) || reply.remark);
  byId("remark").classList.toggle("won", reply.isWon);
  for (const part of ["count", "par"]) byId(part).textContent = reply[part];
  const able = { undo: reply.canUndo, restart: reply.canUndo, redo: reply.canRedo, hint: !reply.isWon, solve: !reply.isWon };
  for (const [id, isAble] of Object.entries(able)) byId(id).ariaDisabled = !isAble;
  const isAtWork = reply.isWaiting || reply.movesToPlay > 0;
  const shown = { hint: !isAtWork, solve: !isAtWork, stop: isAtWork, skip: reply.movesToPlay > 0 };
  for (const [id, isShown] of Object.entries(shown)) byId(id).hidden = !isShown;
  byId("stop").textContent = reply.isWaiting ? "Cancel" : "Stop";
  board.describe?.(`The board after ${reply.count}`);
}

function boardIn(id, options) {
  const stage = document.createElement("div");
  byId(id).replaceChildren(Object.assign(stage, { className: "stage" }));
  return game.backdrop ? new Board(stage, game.backdrop, options) : new TextBoard(stage);
}

function draw(onto, picture, motion) {
  onto.show(game.backdrop ? keyed(picture) : picture, motion);
}

function begin(outline) {
  game = outline;
  board = boardIn("board", { extent: game.backdrop ? (game.goal ?? []) : [] });
  dragging = game.backdrop ? new Dragging(board, play, say) : undefined;
  byId("goal").parentElement.hidden = game.goal === null;
  if (game.goal !== null) draw(boardIn("goal", { isStill: true }), game.goal);
  byId("summary").textContent = game.source;
  byId("how").hidden = byId("keys").hidden = !dragging;
  byId("random").hidden = !game.canGenerate;
  byId("example").hidden = !game.hasExample;
  byId("case").parentElement.hidden = game.cases < 2;
  byId("cases").textContent = `case (of ${withCommas(game.cases)})`;
  Object.assign(byId("case"), { max: game.cases, value: game.case });
  byId("options").replaceChildren();
  game.options.forEach(addOption);
}

function addOption({ name, help, choices, isNumber, value, default: usual }) {
  const label = Object.assign(add(byId("options"), "label"), { title: help });
  add(label, "span").textContent = name;
  const field = add(label, choices.length ? "select" : "input");
  const usually = usual.toLowerCase();
  if (choices.length) field.append(new Option(usual, ""), ...choices.filter(c => c.toLowerCase() !== usually).map(c => new Option(c)));
  else Object.assign(field, { placeholder: usual, inputMode: isNumber ? "decimal" : "text" });
  const chosen = choices.find(choice => choice.toLowerCase() === value.toLowerCase() && choice.toLowerCase() !== usually);
  Object.assign(field, { name, value: choices.length ? (chosen ?? "") : value });
}

function listMoves(moves) {
  const hadFocus = byId("moves").contains(document.activeElement);
  byId("moves").replaceChildren();
  for (const move of moves) {
    const button = Object.assign(add(byId("moves"), "button"), { textContent: move.label });
    button.addEventListener("click", () => play(move, false));
  }
  if (hadFocus) byId("moves").firstChild?.focus({ preventScroll: true });
}

function press(id) {
  if (byId(id).ariaDisabled !== "true") send({ do: id });
}

for (const id of ["undo", "redo", "restart", "hint", "solve", "stop"]) byId(id).addEventListener("click", () => press(id));
// After a click, the keys still belong to the board and not to the button.
for (const id of ["controls", "moves"]) {
  byId(id).addEventListener("click", event => event.detail && byId("board").focus({ preventScroll: true }));
}
byId("skip").addEventListener("click", event => {
  if (event.detail > 1) return; // a double click on the button that was here before
  movesPerSecond = Infinity;
  send({ do: "look" });
});
byId("new").addEventListener("submit", event => {
  event.preventDefault();
  const options = Object.fromEntries(new FormData(event.target));
  send({ do: "new", options, case: event.submitter?.value || Number(byId("case").value) });
});
addEventListener("keydown", event => {
  const { key, target } = event;
  if (target.closest("form") || event.altKey || !position) return;
  const shortcut = SHORTCUTS[key.toLowerCase()];
  if (event.ctrlKey || event.metaKey ? /^[zy]$/i.test(key) : shortcut) {
    send({ do: event.shiftKey && shortcut === "undo" ? "redo" : shortcut });
  } else if (key === "Escape" && position.wish) {
    send({ do: "stop" });
  } else if (dragging && !event.ctrlKey && !event.metaKey && (key in ARROWS || key === "Escape" || (/^( |Enter)$/.test(key) && target.tagName !== "BUTTON"))) {
    byId("board").focus({ preventScroll: true });
    send(() => {
      const move = dragging.type(key);
      return move && { do: "move", name: move.name };
    }, MOVE_SECONDS / 2);
  } else return;
  event.preventDefault();
});
send({ do: "look" });
