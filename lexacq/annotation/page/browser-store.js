// Decisions kept in the browser, under the lexicon's identity, until they are downloaded.

import { revived } from "./decisions-file.js";
import { forget, learn } from "./decisions.js";
import { byId, counted, notify, write } from "./dom.js";
import { fromPlainRow, saveDecisions, takeIn } from "./files.js";
import { contents, entries } from "./lexicon.js";
import * as storage from "./local-storage.js";

const prefix = (identity) => `lexacq/2/${identity}/decision/`;
// lexacq 0.1.0 stored a word's tags, with no time.
const firstPrefix = (identity) => `lexacq/1/${identity}/word/`;
// Holds the identity of each lexicon that has undownloaded decisions made at this address.
const PENDING = `lexacq/1/pending/${location.pathname}/`;
const LAST_DOWNLOAD = `lexacq/2/${contents.identity}/downloaded`;

// The keys of the decisions that this window made, and that have not left the browser.
const unshared = new Set();
let unstored = false;

function storedFor(identity) {
  const first = storage.under(firstPrefix(identity)).map(([word, tags]) => fromPlainRow({ word, tags: tags.split(" ") }));
  return [...first.map((one) => ({ ...one, holders: [0] })), ...storage.under(prefix(identity)).map(([, text]) => revived(JSON.parse(text)))];
}

const isPending = () => (unstored && unshared.size > 0) || storage.get(PENDING + contents.identity) !== null;
const showPending = () => write(byId("saved"), isPending() ? "Not downloaded" : "");

export function keep(decisions) {
  for (const one of decisions) {
    const key = storage.keyFor(prefix(contents.identity), one);
    unshared.add(key);
    if (!storage.set(key, storage.packed(one))) unstored = true;
  }
  storage.set(PENDING + contents.identity, "");
  if (unstored) notify("trouble", "This browser cannot store your decisions. Download them before you close the page.");
  showPending();
}

/** Take back decisions without a trace, unless a download holds them. Return whether it was done. */
export function retract(decisions) {
  const keys = decisions.map((one) => storage.keyFor(prefix(contents.identity), one));
  if (!keys.every((key) => unshared.has(key))) return false;
  keys.forEach(storage.remove);
  return true;
}

export function downloaded() {
  unshared.clear();
  storage.remove(PENDING + contents.identity);
  storage.set(LAST_DOWNLOAD, new Date().toISOString());
  showPending();
}

export const alike = ({ place }) => JSON.parse(contents.alike[place]).map((other) => entries[other].word);

/** Offer the work that was never downloaded from a page that this one replaced. */
function offerStranded() {
  const others = storage.under(PENDING).map(([identity]) => identity).filter((identity) => identity !== contents.identity);
  const [identity, made] = others.map((other) => [other, storedFor(other)]).find(([, found]) => found.length) ?? [];
  const words = new Set(made?.map(({ word }) => word)).size;
  notify("stranded", made && `An earlier lexicon on this page has ${counted(words, "decision")}, not all downloaded.`);
  const done = () => {
    storage.remove(PENDING + identity);
    offerStranded();
  };
  byId("adopt").onclick = () => takeIn(made, "the earlier page") && done();
  byId("rescue").onclick = () => {
    saveDecisions("earlier-decisions.tsv", made);
    done();
  };
}

export function start() {
  learn(storedFor(contents.identity));
  offerStranded();
  showPending();
  window.onstorage = ({ key, oldValue, newValue }) => {
    if (key === LAST_DOWNLOAD) unshared.clear();
    if (key?.startsWith(prefix(contents.identity))) (newValue ? learn : forget)([revived(JSON.parse(newValue ?? oldValue))]);
    showPending();
  };
  // A private window forgets its store when it closes, and a page cannot tell that it is in one.
  window.onbeforeunload = (event) => {
    if (isPending()) event.preventDefault();
  };
}
