// What every page needs: its elements, its data, and labels for shapes.
"use strict";

const byId = id => document.getElementById(id);
const data = JSON.parse(byId("data").textContent);
const withCommas = number => number.toLocaleString("en");
const clamp = (value, least, most) => Math.max(least, Math.min(most, value));

function add(parent, tag, className = "") {
  return parent.appendChild(Object.assign(document.createElement(tag), { className }));
}

/** Return black or white, whichever has more contrast with a colour. */
function inkOn(colour) {
  const [red, green, blue] = [1, 3, 5].map(at => (parseInt(colour.slice(at, at + 2), 16) / 255) ** 2.2);
  return 0.2126 * red + 0.7152 * green + 0.0722 * blue > 0.179 ? "#000" : "#fff";
}

/** Return the size in pixels at which a shape's label fits it, or 0 if it could not be read. */
function labelSize({ width, height, label }, cell) {
  const tall = Math.min(height * cell * 0.8, Math.max(cell * 0.4, 15), 44);
  const size = Math.min(tall, (width * cell * 1.3) / label.length);
  return label && size >= 6 ? size : 0;
}
