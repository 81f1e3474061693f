// What each key does.

import { cycleUsual, discard, edit, pickLikely, reject, save, skip } from "./answer.js";
import { addMissing, shownWord } from "./card.js";
import { redo, undo, withdraw } from "./decisions.js";
import { byId } from "./dom.js";
import { arrive, go, here, view } from "./router.js";

const CARD_COMMANDS = {
  a: save,
  enter: save,
  c: () => edit("typed"),
  n: () => edit("note"),
  l: () => edit(["lemma", "features", "note"].find((name) => !byId(`${name}-row`)?.hidden)),
  e: () => byId("examples").querySelector("select")?.focus(),
  t: () => cycleUsual(),
  s: skip,
  x: () => reject("typo"),
  f: () => reject("foreign"),
  m: addMissing,
  delete: () => withdraw(shownWord().word),
  backspace: () => withdraw(shownWord().word),
};

/** Name a key by its letter or digit, or by its position where the layout has another script. */
function keyName({ key = "", code = "" }) {
  const [, letter, digit] = code.match(/^(?:Key(.)|Digit(.))$/) ?? [];
  return (digit ?? (/^[!-~]+$/.test(key) ? key : letter ?? key)).toLowerCase();
}

function startAgain() {
  discard();
  const { name, place } = here();
  arrive({ name, place: { ...place, again: true } });
}

/** Return the action of a key for the word on the card. */
export function cardKeys(name, { target, repeat, shiftKey }) {
  if (!shownWord()) return undefined;
  if (name === "escape") return target.closest("#filters") ? view().focus : startAgain;
  // Enter saves from a tag's button too, where Space turns it on or off.
  const answering = target.matches("#answer input, #choices *, #usual *, #examples select");
  if (name === "enter" && answering) return () => repeat || save();
  if (target === byId("typed") && ["arrowdown", "arrowup"].includes(name)) return () => cycleUsual(name === "arrowup" ? -1 : 1);
  if (target.matches("input, #examples select") || (name === "enter" && target.matches("button, a, select"))) return undefined;
  const action = /^[1-9]$/.test(name) ? () => pickLikely(Number(name), { adding: shiftKey }) : CARD_COMMANDS[name];
  // A key that is held down must not decide words that nobody has read.
  return action && (() => repeat || action());
}

function search() {
  if (byId("words").hidden || !byId("list").offsetParent) go("words", { filters: {} });
  byId("filters").elements.search.select();
}

function actionOf(event) {
  const { target, altKey, ctrlKey, metaKey, shiftKey, repeat } = event;
  const name = keyName(event);
  const typing = target.matches("input, #examples select");
  const step = (action) => (typing ? undefined : () => repeat || action());
  if (altKey || event.isComposing || document.querySelector("dialog[open]")) return undefined;
  if (ctrlKey || metaKey) return { z: step(shiftKey ? redo : undo), y: step(redo) }[name];
  if (!typing && name === "u") return step(shiftKey ? redo : undo);
  if (!typing && event.key === "?") return () => byId("help").showModal();
  if (!typing && event.key === "/") return search;
  return view().keys?.(name, event);
}

export function listenToKeys() {
  document.onkeydown = (event) => {
    if (event.target.matches("select")) delete event.target.dataset.pointed;
    const action = actionOf(event);
    if (!action) return;
    event.preventDefault();
    action();
  };
  // A menu that was used with a pointer hands the keys back. One used by keys keeps them.
  document.onpointerdown = ({ target }) => {
    if (target.matches("select")) target.dataset.pointed = "yes";
  };
  byId("examples").addEventListener("change", ({ target }) => target.dataset.pointed && view().focus());
}
