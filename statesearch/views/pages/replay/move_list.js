// The list of a solution's moves.

const MOST_LISTED = 4095;
const ROW_HEIGHT = 28; // pixels
const ROWS_IN_GROUP = 32; // the browser skips groups that are out of sight

/** It keeps the current move in sight, until the reader scrolls it. `choose` gets a move's number. */
class MoveList {
  constructor(element, names, words, choose) {
    Object.assign(this, { element, rows: [], position: 0, ownScroll: 0, isFollowing: true, isClicked: false });
    element.hidden = names.length > MOST_LISTED;
    if (!element.hidden) this.fill(names, words);
    element.addEventListener("click", ({ target }) => {
      const row = target.closest("li");
      this.isClicked = true; // the row must stay under the pointer, for a second click
      if (row) choose(row.value);
      this.isClicked = false;
    });
    element.addEventListener("keydown", event => {
      const page = Math.max(1, Math.floor(element.clientHeight / ROW_HEIGHT) - 1);
      const rows = { ArrowUp: -1, ArrowDown: 1, PageUp: -page, PageDown: page }[event.key];
      if (!rows || event.ctrlKey || event.metaKey || event.altKey) return;
      event.preventDefault();
      choose(this.position + rows);
    });
  }

  fill(names, words) {
    const { element, rows } = this;
    element.style.lineHeight = `${ROW_HEIGHT}px`;
    for (let first = 0; first < names.length; first += ROWS_IN_GROUP) {
      const some = names.slice(first, first + ROWS_IN_GROUP);
      const group = Object.assign(add(element, "ol"), { role: "none" });
      group.style.height = `${some.length * ROW_HEIGHT}px`;
      for (const name of some) {
        const text = words[rows.length] ?? name;
        const row = Object.assign(add(group, "li"), { role: "listitem", value: rows.length + 1, title: text });
        add(row, "span").textContent = text;
        if (text !== name) add(row, "code").textContent = name;
        rows.push(row);
      }
    }
  }

  follow() {
    Object.assign(this, { isFollowing: true, ownScroll: this.element.scrollTop });
  }

  mark(position) {
    const { element, rows } = this;
    rows[this.position - 1]?.removeAttribute("aria-current");
    rows[position - 1]?.setAttribute("aria-current", "step");
    this.position = position;
    if (Math.abs(element.scrollTop - this.ownScroll) > ROW_HEIGHT / 2) this.isFollowing = false;
    if (!this.isFollowing || this.isClicked) return;
    element.scrollTop = (position - 0.5) * ROW_HEIGHT - element.clientHeight / 2;
    this.ownScroll = element.scrollTop;
  }
}
