// Downloading decisions, loading other people's, and exporting.

import { complete, formatRows, parseRows } from "./decisions-file.js";
import { allDecisions, knownAs, learn, seedTags, states } from "./decisions.js";
import { announce, byId, counted, download, element, write } from "./dom.js";
import { builtFor, contents, entryOf } from "./lexicon.js";
import * as storage from "./local-storage.js";
import { inOrder, isVerdict, keyOf, sameTags } from "./merging.js";
import { request } from "./server-store.js";
import { store } from "./store.js";

const REVIEWER = "lexacq/2/reviewer";
// What has no time is dated so that any decision which has one is later.
const LONG_AGO = "1970-01-01T00:00:00Z";
const header = contents.seed.slice(0, contents.seed.indexOf("\n"));
const isWord = (word) => entryOf.has(word);
let built; // the keys of the decisions that the lexicon was built with

/** Take in the seed that the page was written with, and the decisions behind it. */
export function loadSeed() {
  const contested = new Set(contents.contested);
  // Which file held which decision is forgotten, except that the build found these to disagree.
  const holders = (one, place) => [contested.has(one.word) && isVerdict(one) ? -1 - place : 0];
  const rows = parseRows(contents.seed, () => true).map((one, place) => ({ ...one, holders: holders(one, place) }));
  built = new Set(learn(rows).map(keyOf));
}

/** Return a decision for a word and tags that lexacq 0.1.0 stored. */
export function fromPlainRow({ word, tags }) {
  const shown = isWord(word) && builtFor(entryOf.get(word));
  const decision = shown && sameTags(tags, shown.tags) ? "accepted" : "corrected";
  return complete({ word, tags, decision, was: seedTags(word), time: LONG_AGO });
}

export function saveDecisions(name, decisions, start = `${header}\n`) {
  download(name, new Blob([start, formatRows(header, inOrder(decisions))], { type: "text/tab-separated-values" }));
}

/** Download the seed and every decision, so that the file can stand alone in the next build. */
function downloadAll() {
  // Given one name twice, a browser keeps the older file under it. Swedish dates sort in order.
  const now = new Date().toLocaleString("sv").replace(" ", "-").replaceAll(":", "");
  const name = `${contents.name.replace(/\.\w+$/, "")}-reviewed-${now}.tsv`;
  saveDecisions(name, allDecisions().filter((one) => !built.has(keyOf(one))), contents.seed);
  store.downloaded();
  announce(`Downloaded ${name}. Give it to lexacq build as --seed.`);
}

function fail(problem) {
  if (byId("files").open) write(byId("file-problem"), problem);
  announce(element("span", { className: "warn" }, problem));
}

/** Merge another source's decisions with this page's, and return whether they were taken. */
export function takeIn(rows, source) {
  // Punctuation and figures are common to all languages.
  const words = [...new Set(rows.map(({ word }) => word))].filter((word) => /\p{L}/u.test(word));
  const strangers = words.filter((word) => !isWord(word) && !states.has(word));
  if (strangers.length > words.length / 2) {
    fail(`Nothing was loaded from ${source}. It seems to be for another language or text: this one lacks ${strangers.length} of its ${counted(words.length, "word")}.`);
    return false;
  }
  // A plain seed cannot say which of its rows someone looked at, so it only tags guessed words.
  const plain = rows.filter((row) => !row.decision && !seedTags(row.word).length && !sameTags(states.get(row.word)?.tags ?? [], row.tags));
  const timed = rows.filter(({ decision }) => decision && decision !== "carried").map((one) => ({ ...one, time: one.time || LONG_AGO }));
  const changedSeed = rows.filter((row) => !row.decision && seedTags(row.word).length && !sameTags(seedTags(row.word), row.tags));
  const holders = [Date.now() + Math.random()];
  const decisions = [...plain.map(fromPlainRow), ...timed].map((one) => ({ ...one, holders, source }));
  // Where it differs from this page's seed, the reviewer is asked which of the two holds.
  const doubts = changedSeed.flatMap(({ word, tags }) => [
    { ...complete({ word, tags, decision: "corrected", time: LONG_AGO }), holders, source },
    { ...complete({ word, tags: seedTags(word), decision: "accepted", time: "1970-01-01T00:00:01Z" }), holders: [0], source: "The seed" },
  ]);
  const fresh = [...decisions, ...doubts].filter((one) => !knownAs(one));
  learn([...decisions, ...doubts]);
  if (fresh.length) store.keep(fresh);
  const decided = new Set(fresh.map(({ word }) => word));
  const absent = [...decided].filter((word) => !isWord(word)).length;
  announce(`Loaded ${counted(decided.size, "new decision")} from ${source}.`,
    absent ? ` Downloads keep those on the ${counted(absent, "word")} that this page lacks.` : "");
  return true;
}

async function load(file) {
  try {
    return takeIn(parseRows(await file.text(), isWord), file.name);
  } catch (error) {
    fail(`${file.name} was not loaded. ${error.message}`);
    return false;
  }
}

async function exportLexicon() {
  const [format, lang] = [byId("format").value, byId("lang").value.trim()];
  try {
    const response = await request("export", { format, lang });
    const name = decodeURIComponent(response.headers.get("Lexacq-Name"));
    download(name, await response.blob());
    byId("files").close();
    announce(`Downloaded ${name}. ${decodeURIComponent(response.headers.get("Lexacq-Note"))}`);
  } catch (error) {
    fail(error.message);
  }
}

function offerExports() {
  byId("format").append(...contents.formats.map(([name]) => new Option(name, name)));
  byId("format").onchange = () => (byId("lang-row").hidden = !new Map(contents.formats).get(byId("format").value));
  byId("format").onchange();
  byId("exporting").onsubmit = exportLexicon;
}

export function offerFiles() {
  byId("by").value = contents.by || (storage.get(REVIEWER) ?? "");
  byId("by").oninput = () => storage.set(REVIEWER, byId("by").value);
  byId("open-files").onclick = () => {
    write(byId("file-problem"), "");
    byId("files").showModal();
  };
  byId("load").onclick = () => byId("file").click();
  byId("download").onclick = () => {
    downloadAll();
    byId("files").close();
  };
  byId("file").onchange = async ({ target }) => {
    const loaded = [];
    for (const file of [...target.files]) loaded.push(await load(file));
    target.value = "";
    if (loaded.every(Boolean)) byId("files").close();
  };
  if (contents.live) offerExports();
  else byId("download-now").onclick = downloadAll;
}
