// The answer that is being put together for the word on the card.

import { decide, guessOf, offeredTags, stateOf, tagsOf, verdictFor } from "./decisions.js";
import { announce, button, byId, element, key, link, once, percent, write } from "./dom.js";
import { builtFor, contents, fit, sharesOf } from "./lexicon.js";
import { chips, colour, foreign } from "./marks.js";
import { NOTHING, exampleKey, sameTags } from "./merging.js";
import { readFeatures, readTags } from "./typed-tags.js";

const LIKELY = 4;
const TEXTS = ["lemma", "features", "note"];
const typed = byId("typed");
// What was begun for a word is still there when the reviewer comes back to it.
const drafts = new Map();
let entry, next, draft, offered, likely, warned;

const reading = () => readTags(draft.typed, offeredTags(), { complete: !draft.literal });

function change(fields) {
  drafts.set(entry.word, Object.assign(draft, fields));
  warned = false;
  draw();
}

export function openAnswer(shown, then) {
  [entry, next, warned] = [shown, then, false];
  const state = stateOf(entry.word);
  const built = state.tags ? builtFor(entry) : guessOf(entry);
  // A later guess must not change what Accept accepts, so this one is kept.
  offered = tagsOf(entry);
  likely = sharesOf(built).slice(0, LIKELY);
  const { usual, lemma, features, note } = state;
  const tags = state.struck ? [] : offered;
  draft = drafts.get(entry.word) ?? { typed: tags.join(" "), usual, lemma, features, note, examples: new Map() };
  for (const name of TEXTS) byId(name).value = draft[name];
  for (const name of ["lemma", "features"]) {
    byId(`${name}-row`).hidden = !fit.has[name] && !draft[name];
    byId(name).placeholder = built?.[name] ?? "";
    byId(`take-${name}`).hidden = !built?.[name];
  }
  byId("show-more").replaceChildren(fit.has.lemma || fit.has.features ? "More " : "Note ", key("N"));
  extend(byId("answer").classList.contains("pinned"));
  drawLikely(state);
  drawChoices();
  draw();
  byId("choosing").scrollTop = 0;
}

function drawLikely({ asking }) {
  const buttons = likely.map(([tag, share], index) => {
    const chance = share ? percent(share) : "<1%";
    return button(
      { style: `${colour(tag)}; --share: ${100 * share}%`, ariaLabel: `Only ${tag}, ${chance}`, onclick: once(() => choose([tag])) },
      key(index + 1), element("bdi", {}, tag), element("span", { className: "quiet" }, chance),
    );
  });
  const hint = asking ? "The guess is hidden. " : contents.live && !fit.rows.length ? "Guesses begin after your first answer. " : "";
  byId("likely").replaceChildren(...(buttons.length ? buttons : [element("p", { className: "quiet" }, `${hint}Choose every tag that this word can have.`)]));
}

function drawChoices() {
  const choice = ([tag, title]) => button({ className: "tag", style: colour(tag), value: tag, title, onclick: () => toggle(tag) }, tag);
  // They are kept if they can be, since one of them may have the focus.
  if (byId("choices").children.length !== offeredTags().size) byId("choices").replaceChildren(...[...offeredTags()].map(choice));
}

function draw() {
  const { tags } = reading();
  if (typed.value !== draft.typed) typed.value = draft.typed;
  for (const choice of byId("choices").children) choice.ariaPressed = tags.includes(choice.value);
  drawUsual(tags);
  byId("problem").replaceChildren();
  const meaning = tags.length === 1 && offeredTags().get(tags[0]);
  write(byId("meaning"), meaning ? `${tags[0]} – ${meaning}` : "");
  const literal = readTags(draft.typed, offeredTags(), { complete: false }).fresh;
  if (literal.length && !draft.literal && !reading().fresh.length) {
    byId("meaning").append(" ", link(() => { change({ literal: true }); typed.focus(); }, `Make ${literal.join(" ")} a new tag instead`));
  }
  const verb = tags.length && sameTags(tags, offered) ? "Accept" : "Save";
  byId("accept").replaceChildren(verb, element("span", {}, ` ${tags.join(" ")}`));
}

function drawUsual(tags) {
  const row = byId("usual");
  const buttons = () => [...row.querySelectorAll("button")];
  if (tags.length < 2) return row.replaceChildren();
  if (buttons().map((one) => one.value).join(" ") !== tags.join(" ")) {
    const mark = (tag) => () => change({ usual: draft.usual === tag ? "" : tag });
    row.replaceChildren(element("span", { className: "quiet" }, "Usually ", key("T")),
      ...tags.map((tag) => button({ className: "tag", style: colour(tag), value: tag, ariaLabel: `Usually ${tag}`, onclick: mark(tag) }, tag)));
  }
  for (const one of buttons()) one.ariaPressed = one.value === draft.usual;
}

function toggle(tag) {
  const { tags } = reading();
  change({ typed: (tags.includes(tag) ? tags.filter((other) => other !== tag) : [...tags, tag]).join(" ") });
}

export function cycleUsual(step = 1) {
  const ring = ["", ...reading().tags];
  change({ usual: ring.at((Math.max(0, ring.indexOf(draft.usual)) + step) % ring.length) });
}

export const tagOfExample = (example) =>
  (draft.examples.get(exampleKey(example)) ?? stateOf(entry.word).examples.get(exampleKey(example)))?.tags[0] ?? "";

/** A tag that an example has is one that the word can have. */
export function draftExample({ example, place }, tag) {
  draft.examples.set(exampleKey({ example, place }), { decision: "example", tags: tag ? [tag] : [], example, place });
  change({ typed: [...new Set([...reading().tags, tag])].filter(Boolean).join(" ") });
}

function refuse(problem, field) {
  write(byId("problem"), problem);
  field?.focus();
}

/** Record a decision, with the examples and texts of the draft, and move on. */
function finish(decision, ...said) {
  const features = readFeatures(draft.features);
  if (features === undefined) return refuse("Write features as in Case=Nom|Number=Sing.", byId("features"));
  const { word } = entry;
  const texts = { lemma: draft.lemma.trim().normalize("NFC"), features, note: draft.note.trim() };
  const amends = decision.decision === "skipped" && ["lemma", "features"].some((name) => texts[name] !== stateOf(word)[name]);
  const rows = [...draft.examples.values(), ...(amends ? [{ decision: "amended", ...texts }] : []), { ...texts, ...decision }];
  decide(rows.map((row) => ({ word, ...row })));
  drafts.delete(word);
  announce(foreign(word), " ", ...said);
  next();
}

export function choose(tags) {
  const usual = tags.length > 1 && tags.includes(draft.usual) ? draft.usual : "";
  const verdict = verdictFor(tags, offered);
  // An empty cell would leave an earlier usual tag standing.
  finish({ ...verdict, usual: usual || (stateOf(entry.word).usual && NOTHING) }, `${verdict.decision}: `, ...chips(tags), usual && `usually ${usual}`);
}

/** Save the chosen tags. One that is new may be a slip, so it needs saving twice. */
export function save() {
  const { tags, fresh, problem } = reading();
  if (problem) refuse(problem);
  else if (!tags.length) refuse("Choose at least one tag, or skip the word.");
  else if (fresh.length && !warned) {
    warned = true;
    refuse(`No word has the tag ${fresh.join(" or ")}. Save again to add it.`);
  } else choose(tags);
}

export function pickLikely(number, { adding }) {
  const [tag] = likely[number - 1] ?? [];
  if (tag) (adding ? toggle(tag) : choose([tag]));
}

export const skip = () => finish({ decision: "skipped" }, "skipped");

export function reject(reason) {
  const note = [...new Set([reason, draft.note.trim()])].filter(Boolean).join(": ");
  finish({ decision: "rejected", note }, `rejected: ${reason}`);
}

export const settleWith = ({ decision, tags, usual, lemma, features }, event) => once(() => {
  const side = tags.length ? verdictFor(tags, offered) : { decision };
  finish({ ...side, usual, lemma, features }, "settled: ", ...(tags.length ? chips(tags) : [decision]));
})(event);

/** Drop the changes to the word on the card. */
export const discard = () => drafts.delete(entry.word);

function extend(wanted) {
  byId("more").hidden = !wanted;
  byId("answer").classList.toggle("extended", wanted);
  byId("show-more").ariaExpanded = wanted;
}

export function edit(name) {
  if (name !== "typed") extend(true);
  byId(name).focus();
  if (name === "typed") typed.select();
}

typed.oninput = () => change({ typed: typed.value, literal: false });
for (const name of TEXTS) byId(name).oninput = () => change({ [name]: byId(name).value });
for (const name of ["lemma", "features"]) {
  byId(`take-${name}`).onclick = () => change({ [name]: (byId(name).value = byId(name).placeholder) });
}
byId("accept").onclick = once(save);
byId("skip").onclick = once(skip);
byId("typo").onclick = once(() => reject("typo"));
byId("foreign").onclick = once(() => reject("foreign"));
byId("show-more").onclick = () => {
  extend(byId("answer").classList.toggle("pinned", byId("more").hidden));
  byId("more").scrollIntoView({ block: "nearest" });
};
