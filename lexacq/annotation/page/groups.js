// A screenful of words that were guessed alike: strike out the wrong ones, and accept the rest.

import { decide, guessOf, isOpen, stateOf } from "./decisions.js";
import { announce, button, byId, counted, element, once, thousands } from "./dom.js";
import { byCount, contents, entryOf, examplesOf } from "./lexicon.js";
import { chips, inContext, inText } from "./marks.js";
import { STRUCK } from "./merging.js";
import { views } from "./router.js";

const MOST = 40;
const NEIGHBOURS = 3;
const tiles = byId("tiles");
const passed = new Set();
let group = "";

const isStruck = (one) => one.ariaPressed === "true";

/** Return the unchecked guesses by their tags, the largest group first. */
function gather() {
  const groups = new Map();
  for (const entry of byCount) {
    const guess = isOpen(entry.word) && !stateOf(entry.word).skipped && guessOf(entry);
    if (!guess) continue;
    const tags = guess.tags.toSorted().join(" ");
    if (!groups.has(tags)) groups.set(tags, []);
    // Sure guesses come first, since a few wrong ones stand out among them.
    groups.get(tags).push({ word: entry.word, rank: passed.has(entry.word) ? -1 : guess.confidence });
  }
  return new Map([...groups].sort((a, b) => b[1].length - a[1].length));
}

function tile(word, struck) {
  const [first] = examplesOf(entryOf.get(word));
  const cut = (side) => (side.length > NEIGHBOURS ? [...side.slice(0, NEIGHBOURS), "…"] : side);
  const example = first ? inContext({ word, left: cut(first.left.toReversed()).toReversed(), right: cut(first.right) }) : [];
  const made = button({ value: word, dir: contents.direction, ariaPressed: struck.includes(word), tabIndex: -1 },
    element("strong", inText, word), element("span", inText, ...example));
  made.onclick = () => strike(made);
  return made;
}

function strike(target) {
  target.ariaPressed = !isStruck(target);
  focusOn(target);
  drawButton();
}

function drawButton() {
  const kept = [...tiles.children].filter((one) => !isStruck(one)).length;
  const which = kept === tiles.children.length ? "all" : "the other";
  byId("accept-group").textContent = kept ? `Accept ${which} ${kept} as ${group}` : "Strike them all out";
}

function focusOn(target) {
  for (const one of tiles.children) one.tabIndex = one === target ? 0 : -1;
  target?.focus();
}

function show({ tags = group, words, struck = [], again }) {
  const groups = gather();
  const kept = again ? words : words?.filter(isOpen);
  group = kept?.length || groups.has(tags) ? tags : groups.keys().next().value ?? "";
  if (group && !groups.has(group)) groups.set(group, kept);
  byId("group").replaceChildren(...[...groups].map(([name, members]) =>
    new Option(`${name} (${thousands(members.length)})`, name, false, name === group)));
  for (const part of [tiles, byId("group-actions"), byId("group").parentElement]) part.hidden = !group;
  byId("no-groups").hidden = Boolean(group);
  const fresh = () => (groups.get(group) ?? []).sort((a, b) => b.rank - a.rank).slice(0, MOST).map(({ word }) => word);
  tiles.replaceChildren(...(kept?.length ? kept : fresh()).map((word) => tile(word, struck)));
  tiles.scrollTop = 0;
  // Only what can be seen without scrolling is up for accepting.
  const { bottom } = tiles.getBoundingClientRect();
  const unseen = [...tiles.children].slice(1).filter((one) => one.getBoundingClientRect().bottom > bottom);
  for (const one of unseen) one.remove();
  drawButton();
  focusOn(tiles.firstElementChild);
}

function accept() {
  const tags = group.split(" ");
  // Another window may have decided a word since it was shown.
  const open = [...tiles.children].filter((one) => isOpen(one.value));
  const rows = open.map((one) => ({ word: one.value, ...(isStruck(one) ? { decision: "skipped", was: tags, chosen: STRUCK } : { decision: "accepted", tags }) }));
  const struck = open.filter(isStruck).length;
  if (rows.length) decide(rows);
  announce(`Accepted ${counted(rows.length - struck, "word")} as `, ...chips(tags), struck ? `· ${struck} struck out, to correct one by one` : "");
  show({});
}

function move(columns, rows) {
  const across = getComputedStyle(tiles).gridTemplateColumns.split(" ").length;
  const all = [...tiles.children];
  const at = all.findIndex((one) => one.tabIndex === 0);
  focusOn(all[at + columns + rows * across] ?? all[at]);
}

byId("group").onchange = ({ target }) => {
  const typing = target.matches(":focus-visible") && !target.dataset.pointed;
  show({ tags: target.value });
  if (typing) target.focus();
};
byId("accept-group").onclick = once(accept);
byId("pass-group").onclick = () => {
  for (const one of tiles.children) passed.add(one.value);
  show({});
};

views.groups = {
  show,
  place: () => ({
    tags: group,
    words: [...tiles.children].map((one) => one.value),
    struck: [...tiles.children].filter(isStruck).map((one) => one.value),
  }),
  changed: () => group || show({}),
  keys(name, { target, repeat }) {
    if (!group || target.closest("select, a, button:not(#tiles *)")) return undefined;
    const moves = { arrowleft: [-1, 0], arrowright: [1, 0], arrowup: [0, -1], arrowdown: [0, 1] };
    if (Object.hasOwn(moves, name)) return () => move(...moves[name]);
    if (name === "x" && target.parentElement === tiles) return () => repeat || strike(target);
    return ["enter", "a"].includes(name) ? () => repeat || accept() : undefined;
  },
};
