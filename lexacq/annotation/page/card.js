// One word, with the evidence for its tags. It moves between the views that show one.

import { choose, draftExample, openAnswer, settleWith, tagOfExample } from "./answer.js";
import { guessOf, offeredTags, stateOf, tagsOf } from "./decisions.js";
import { button, byId, counted, element, link } from "./dom.js";
import { builtFor, entryOf, examplesOf, flags } from "./lexicon.js";
import { chip, chips, foreign, inContext, inText } from "./marks.js";
import { go } from "./router.js";
import { store } from "./store.js";

const card = byId("card");
let shown;

export const shownWord = () => (card.hidden ? undefined : shown);

/** Return a seed word's flag, unless someone has answered it. */
export const openFlag = ({ word }) => (stateOf(word).verdict ? undefined : flags.get(word));

function standing(entry) {
  const { verdict, tags, struck, asking } = stateOf(entry.word);
  if (verdict) {
    const from = verdict.decision === "corrected" && verdict.was.length ? ` from ${verdict.was.join(" ")}` : "";
    return `${verdict.decision}${from}${verdict.by && ` by ${verdict.by}`}`;
  }
  if (tags) return "from the seed";
  if (asking) return "drawn at random";
  if (struck) return `struck out as ${struck.was.join(" ")}`;
  const guess = guessOf(entry);
  return guess ? `guessed, ${guess.confidence || "under 1"}% sure` : "no guess yet";
}

function facts(entry) {
  const { word, count, cluster } = entry;
  const state = stateOf(word);
  const built = state.asking ? undefined : builtFor(entry);
  const [lemma, features] = ["lemma", "features"].map((name) => state[name] || built?.[name]);
  const parts = [
    [...chips(state.struck ? [] : tagsOf(entry)), standing(entry)],
    lemma && ["lemma ", foreign(lemma)],
    features && [features.replaceAll("|", " ")],
    [counted(count, "occurrence")],
    cluster && [link(() => go("words", { filters: { cluster } }), "its cluster")],
    state.note && ["note: ", element("bdi", {}, state.note)],
  ];
  return parts.filter(Boolean).flatMap((part, index) => (index ? [" · ", ...part] : part));
}

function showDispute({ rivals }) {
  const answer = (rival) => {
    const said = rival.tags.length ? chips(rival.tags) : [`${rival.decision} `];
    const who = element("bdi", {}, rival.by || rival.source || "This page");
    return button({ onclick: (event) => settleWith(rival, event) }, who, ": ", ...said, element("bdi", { className: "quiet" }, rival.note));
  };
  byId("dispute").hidden = !rivals.length;
  byId("dispute").replaceChildren("These disagree. Choose one, or give your own answer.", ...rivals.map(answer));
}

function showFlag(flag) {
  byId("flag").hidden = !flag;
  if (!flag) return;
  byId("flag").firstElementChild.replaceChildren("Can it also be ", chip(flag.tag), "? See the shaded examples.");
  byId("add").textContent = `Add ${flag.tag}`;
}

function exampleItem(example, index) {
  const tag = tagOfExample(example);
  const tags = [...new Set([...offeredTags().keys(), tag])].filter(Boolean);
  const menu = element("select", { ariaLabel: `Tag of example ${index + 1}`, className: tag ? "tagged" : "" },
    new Option("tag…", ""), ...tags.map((one) => new Option(one, one, false, one === tag)));
  menu.onchange = () => {
    menu.className = menu.value ? "tagged" : "";
    draftExample(example, menu.value);
  };
  const source = example.place ? [" ", element("small", { dir: "ltr" }, example.place)] : [];
  const className = index < openFlag(shown)?.witnesses ? "witness" : "";
  return element("li", { className }, element("p", inText, ...inContext(example), ...source), menu);
}

async function showAlike(entry) {
  byId("similar").hidden = true;
  if (stateOf(entry.word).asking) return;
  const others = (await store.alike(entry)).map((word) => entryOf.get(word)).filter(Boolean);
  if (shown !== entry) return;
  const item = (other) => {
    const open = link(() => go("words", { filters: { search: other.word }, opened: true }), foreign(other.word));
    return element("li", {}, open, " ", ...chips(tagsOf(other)));
  };
  byId("alike").replaceChildren(...others.map(item));
  byId("similar").hidden = !others.length;
}

/** Show a word, or with none hide the card. `next` is called once it has been decided. */
export function showCard(entry, stage, next) {
  shown = entry;
  if (card.parentElement !== stage) stage.append(card);
  card.hidden = !entry;
  if (!entry) return;
  openAnswer(entry, next);
  byId("word").replaceChildren(foreign(entry.word));
  byId("facts").replaceChildren(...facts(entry));
  showDispute(stateOf(entry.word));
  showFlag(openFlag(entry));
  const items = examplesOf(entry).map(exampleItem);
  byId("examples").replaceChildren(...(items.length ? items : [element("li", { className: "quiet" }, "It is not in the text.")]));
  byId("evidence").scrollTop = 0;
  showAlike(entry);
}

export function addMissing() {
  const flag = openFlag(shown);
  if (flag) choose([...tagsOf(shown), flag.tag]);
}
