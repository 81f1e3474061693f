// All that people have said of the words, and the making, undoing and redoing of decisions.

import { complete } from "./decisions-file.js";
import { announce, byId, counted } from "./dom.js";
import { builtFor, contents, entryOf } from "./lexicon.js";
import { foreign } from "./marks.js";
import { AT_RANDOM, STRUCK, isVerdict, keyOf, moment, sameTags, settle } from "./merging.js";
import { arrive, here } from "./router.js";
import { store } from "./store.js";

// Marks a verdict that only gives a word its seed tags back.
const RESTORED = "restored by undo";
const UNKNOWN = { examples: new Map(), usual: "", lemma: "", features: "", note: "", history: [], rivals: [] };

const seedRows = new Map();
const histories = new Map(); // by word, and then by `keyOf`
const offered = new Map(contents.tags);
const [undoSteps, redoSteps] = [[], []];

export const states = new Map();
export const stateOf = (word) => states.get(word) ?? UNKNOWN;
export const offeredTags = () => offered;
export const allDecisions = () => [...histories.values()].flatMap((history) => [...history.values()]);
export const knownAs = (one) => histories.get(one.word)?.get(keyOf(one));
export const seedTags = (word) => seedRows.get(word)?.[0].tags ?? [];

/** Whether a word has neither tags that a person gave, nor a rejection. */
export const isOpen = (word) => !stateOf(word).tags && !stateOf(word).verdict;

/** Return the guess for an open word. That of a word drawn for a check is shown nowhere. */
export function guessOf(entry) {
  const built = isOpen(entry.word) && !stateOf(entry.word).asking && builtFor(entry);
  return built?.guessed ? built : undefined;
}

export const tagsOf = (entry) => stateOf(entry.word).tags ?? guessOf(entry)?.tags ?? [];
export const verdictFor = (tags, shown) => ({ tags, decision: sameTags(tags, shown) ? "accepted" : "corrected" });

function update(word) {
  const { history, taken, others, tags, ...said } = settle(seedRows.get(word) ?? [], [...(histories.get(word)?.values() ?? [])]);
  const decided = taken && isVerdict(taken) && taken.decision !== "withdrawn" && taken.chosen !== RESTORED;
  const skips = history.filter(({ decision }) => decision === "skipped");
  // A draw is stored as a skip of each of its words. A second skip is the reviewer's own.
  const draws = skips.filter(({ chosen }) => chosen === AT_RANDOM);
  const open = !decided && !tags.length;
  const disputes = others.filter(isVerdict);
  states.set(word, {
    ...said, history,
    tags: tags.length ? tags : undefined,
    verdict: decided ? taken : undefined,
    rivals: disputes.length ? [taken, ...disputes] : [],
    note: history.findLast(({ decision, note }) => note || isVerdict({ decision }))?.note ?? "",
    drawn: draws.length > 0,
    asking: open && draws.length % 2 === 1,
    skipped: history.at(-1)?.decision === "skipped",
    struck: open && history.at(-1)?.chosen === STRUCK ? history.at(-1) : undefined,
  });
  for (const tag of tags) if (!offered.has(tag)) offered.set(tag, "");
}

const changed = (detail) => dispatchEvent(new CustomEvent("changed", { detail }));

/** Take in rows and decisions that have their `holders`, and return the decisions that are new. */
export function learn(rows, { elsewhere = true } = {}) {
  const fresh = [];
  for (const one of rows) {
    if (one.decision === "carried") seedRows.set(one.word, [one]);
    else {
      if (!histories.has(one.word)) histories.set(one.word, new Map());
      const known = knownAs(one);
      if (known) known.holders = [...new Set([...known.holders, ...one.holders])];
      else {
        histories.get(one.word).set(keyOf(one), one);
        fresh.push(one);
      }
    }
  }
  for (const word of new Set(rows.map((one) => one.word))) update(word);
  if (rows.length) changed({ elsewhere: elsewhere && fresh.length > 0 });
  return fresh;
}

export function forget(decisions, { elsewhere = true } = {}) {
  for (const one of decisions) histories.get(one.word)?.delete(keyOf(one));
  for (const { word } of decisions) update(word);
  changed({ elsewhere });
}

/** Sign, date and store decisions. Each is later than all that is known of its word. */
function record(rows) {
  const latest = new Map();
  const made = rows.flatMap((row) => {
    const { history, rivals, tags = [], drawn } = stateOf(row.word);
    // A verdict settles a disagreement by naming each answer that it replaces.
    const replaced = isVerdict(row) ? [...rivals.slice(1).map((rival) => rival.tags), tags] : [row.was];
    return replaced.map((was) => {
      latest.set(row.word, Math.max(Date.now(), (latest.get(row.word) ?? moment(history.at(-1) ?? {})) + 1));
      const time = new Date(latest.get(row.word)).toISOString();
      const chosen = drawn && row.decision !== "example" ? AT_RANDOM : row.chosen;
      const holders = [...new Set([0, ...history.flatMap((one) => one.holders)])];
      return { ...complete({ ...row, was, chosen, time, by: byId("by").value }), holders };
    });
  });
  store.keep(made, made.filter(isVerdict).flatMap(({ word }) => stateOf(word).history.filter(isVerdict)));
  learn(made, { elsewhere: false });
  return made;
}

function drawButtons() {
  byId("undo").disabled = !undoSteps.length;
  byId("redo").hidden = !redoSteps.length;
}

function take(rows, route) {
  const before = new Map(rows.map(({ word }) => [word, stateOf(word)]));
  undoSteps.push({ rows, before, route, made: record(rows) });
  drawButtons();
}

export function decide(rows) {
  redoSteps.length = 0;
  take(rows, here());
}

const revisit = ({ name, place }) => arrive({ name, place: { ...place, again: true } });

export function withdraw(word) {
  if (!stateOf(word).verdict) return;
  const seed = seedTags(word);
  decide([{ word, decision: "withdrawn" }, ...(seed.length ? [{ word, decision: "corrected", tags: seed, chosen: RESTORED }] : [])]);
  announce("Withdrew the decision on ", foreign(word));
  revisit(here());
}

/** Return the decisions that bring a word back to an earlier state. */
function restoring(word, { verdict, tags, usual, lemma, features, note, examples }) {
  const again = verdict ? { decision: verdict.decision, tags: verdict.tags } : tags && { decision: "corrected", tags, chosen: RESTORED };
  const rows = [{ decision: "withdrawn" }, again && { ...again, usual, lemma, features, note }, ...examples.values()];
  return rows.filter(Boolean).map((row) => ({ ...row, word }));
}

/** Whether nothing has been said of a word since a step, other than by undoing later steps. */
const standsAsLeft = (step, word) =>
  stateOf(word).history.every((one) => one.undone || step.made.includes(one) || step.before.get(word).history.includes(one));

function report(verb, words, overtaken) {
  const what = words.length === 1 ? ["the change to ", foreign(words[0])] : [counted(words.length, "decision")];
  const stays = overtaken.length ? [" A later decision on ", foreign(overtaken[0]), " stays."] : [];
  announce(...(words.length ? [`${verb} `, ...what, "."] : []), ...stays);
}

function parted(step) {
  const words = [...step.before.keys()];
  return [true, false].map((wanted) => words.filter((word) => standsAsLeft(step, word) === wanted));
}

export function undo() {
  const step = undoSteps.pop();
  if (!step) return announce("There is nothing to undo.");
  const [words, overtaken] = parted(step);
  const made = step.made.filter(({ word }) => words.includes(word));
  if (store.retract(made)) forget(made, { elsewhere: false });
  else {
    const counts = (word) => made.some((one) => one.word === word && (one.decision !== "skipped" || one.chosen === STRUCK));
    for (const one of [...made, ...record(words.filter(counts).flatMap((word) => restoring(word, step.before.get(word))))]) one.undone = true;
  }
  if (words.length) redoSteps.push({ ...step, after: here() });
  drawButtons();
  revisit(step.route);
  report("Undid", words, overtaken);
}

export function redo() {
  const step = redoSteps.pop();
  if (!step) return announce("There is nothing to redo.");
  // What was redone before this step is not someone else's later decision.
  const [words, overtaken] = parted({ ...step, made: [...step.made, ...undoSteps.flatMap(({ made }) => made)] });
  if (words.length) take(step.rows.filter(({ word }) => words.includes(word)), step.route);
  drawButtons();
  revisit(step.after);
  report("Redid", words, overtaken);
}

/** Return [known words, their share of the text], for the seed and then after each decision. */
export function coverageCurve() {
  const known = [...states].filter(([, { tags }]) => tags).map(([word, { verdict }]) =>
    ({ at: verdict && !seedRows.has(word) ? moment(verdict) : -1, count: entryOf.get(word)?.count ?? 0 }));
  known.sort((a, b) => a.at - b.at);
  let tokens = 0;
  const curve = [[0, 0], ...known.map(({ count }, index) => [index + 1, (tokens += count) / contents.tokens])];
  return curve.slice(known.filter(({ at }) => at < 0).length);
}
