// The filtered list. Only a page of it is drawn, so its length costs the browser nothing.

import { openFlag, showCard } from "./card.js";
import { guessOf, offeredTags, stateOf, tagsOf } from "./decisions.js";
import { byId, counted, element, thousands, write } from "./dom.js";
import { cardKeys } from "./keys.js";
import { byCount, entries, fit, flags, searchKey } from "./lexicon.js";
import { chips, foreign } from "./marks.js";
import { go, views } from "./router.js";

const PAGE = 50;
const FLAG_DOUBT = 2; // the percentage of a flagged word's tokens that checking it may put right
const filters = byId("filters");
const list = byId("list");
const collator = new Intl.Collator();

const confidence = ({ place }) => fit.rows[place]?.[2] ?? 0;
const doubtfulTokens = (entry) => entry.count * (flags.has(entry.word) ? FLAG_DOUBT : 100 - confidence(entry));
const ORDERS = {
  "": (a, b) => doubtfulTokens(b) - doubtfulTokens(a),
  frequent: () => 0,
  doubtful: (a, b) => confidence(a) - confidence(b),
  spelling: (a, b) => collator.compare(a.word, b.word),
};
const SOURCES = {
  guessed: guessOf,
  known: ({ word }) => stateOf(word).tags,
  flagged: ({ word }) => flags.has(word),
};
const DECISIONS = {
  open: ({ verdict }) => !verdict,
  made: ({ verdict }) => verdict,
  skipped: ({ skipped, verdict, asking }) => skipped && !verdict && !asking,
  rejected: ({ verdict }) => verdict?.decision === "rejected",
  disputed: ({ rivals }) => rivals.length,
};

const sorted = new WeakMap();

export function inOrder(order) {
  if (!sorted.has(fit.rows)) sorted.set(fit.rows, {});
  return (sorted.get(fit.rows)[order] ??= byCount.toSorted(ORDERS[order]));
}

let found = [];
let position = 0;
const values = () => Object.fromEntries(new FormData(filters));

/** Return a test of whether a word passes the filters, other than the search. */
function filter() {
  const { tag, source, confidence: range, cluster, decision } = values();
  const [least, most] = range.split(" ").map(Number);
  return (entry) => entry.cluster.startsWith(cluster.trim())
    && (!range || (guessOf(entry) && confidence(entry) >= least && confidence(entry) <= most))
    && (!source || SOURCES[source](entry))
    && (!tag || tagsOf(entry).includes(tag))
    && (!decision || DECISIONS[decision](stateOf(entry.word)));
}

function findEntries() {
  const { search, order } = values();
  const typed = search.trim().normalize("NFC");
  const [key, passes] = [searchKey(typed), filter()];
  // The word as typed, then its other spellings, then words that start with it, then the rest.
  const ranks = [[], [], [], []];
  for (const entry of inOrder(order)) {
    const at = entry.key.indexOf(key);
    if (at >= 0 && passes(entry)) ranks[entry.word === typed ? 0 : key && entry.key === key ? 1 : at === 0 ? 2 : 3].push(entry);
  }
  return ranks.flat();
}

function stateName(entry) {
  const { rivals, verdict, tags, skipped, asking } = stateOf(entry.word);
  if (rivals.length) return "disputed";
  if (verdict) return verdict.decision;
  if (tags) return openFlag(entry) ? "flagged" : "seed";
  return asking ? "drawn" : skipped ? "skipped" : "";
}

function option(entry, index) {
  const [state, tags] = [stateName(entry), tagsOf(entry)];
  const shown = state || (tags.length ? `${confidence(entry)}%` : "");
  const onclick = () => {
    select(index);
    if (!byId("card").offsetParent) go("words", { ...views.words.place(), opened: true });
  };
  return element("div", {
    id: `option-${index}`, className: "row", role: "option", onclick,
    ariaLabel: [entry.word, tags.join(" "), counted(entry.count, "occurrence"), shown].filter(Boolean).join(", "),
    ariaSelected: index === position, ariaPosInSet: index + 1, ariaSetSize: found.length,
  },
  element("span", {}, foreign(entry.word), ...chips(tags)),
  element("span", { className: "quiet" }, thousands(entry.count)),
  element("span", { className: state }, shown));
}

function drawRows() {
  const first = position - (position % PAGE);
  const page = found.slice(first, first + PAGE);
  list.replaceChildren(...page.map((entry, offset) => option(entry, first + offset)));
  list.setAttribute("aria-activedescendant", page.length ? `option-${position}` : "");
  const range = found.length > PAGE ? `${thousands(first + 1)}–${thousands(first + page.length)} of ` : "";
  write(byId("found"), range + counted(found.length, "word"));
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + PAGE >= found.length;
  byId("clear").hidden = !Object.values(values()).some(Boolean);
}

function select(index) {
  position = Math.max(0, Math.min(index, found.length - 1));
  drawRows();
  byId("no-match").hidden = found.length > 0;
  showCard(found[position], byId("words").querySelector(".stage"), advance);
  if (!found.length) byId("words").classList.remove("opened");
  byId(`option-${position}`)?.scrollIntoView({ block: "nearest" });
}

/** Go on from a decided word, which leaves the list if it no longer passes the filters. */
function advance() {
  const leaves = !filter()(found[position]);
  if (leaves) found.splice(position, 1);
  select(leaves ? position : position + 1);
  views.words.focus();
}

/** Filter again, and stay on a word if it is still there. */
function refind(word) {
  found = findEntries();
  select(found.findIndex((entry) => entry.word === word));
}

function showFilters(wanted) {
  byId("narrowing").hidden = !wanted;
  byId("show-filters").ariaExpanded = wanted;
}

const turnPage = (step) => select((Math.floor(position / PAGE) + step) * PAGE);
const clear = () => go("words", { filters: {}, word: found[position]?.word });

filters.oninput = ({ target }) => {
  refind();
  if (target.dataset.pointed) list.focus();
};
byId("show-filters").onclick = () => showFilters(byId("narrowing").hidden);
byId("earlier").onclick = () => turnPage(-1);
byId("later").onclick = () => turnPage(1);
byId("clear").onclick = byId("show-all").onclick = clear;
byId("to-list").onclick = () => go("words", { ...views.words.place(), opened: false });

const MOVES = {
  arrowdown: () => position + 1,
  arrowup: () => position - 1,
  pagedown: () => position + 10,
  pageup: () => position - 10,
  home: () => 0,
  end: () => entries.length,
};

views.words = {
  show({ filters: given = {}, word, opened = false }) {
    filters.elements.tag.replaceChildren(new Option("Any", ""), ...[...offeredTags().keys()].map((tag) => new Option(tag, tag)));
    for (const name of Object.keys(values())) filters.elements[name].value = given[name] ?? "";
    if (Object.entries(given).some(([name, value]) => value && name !== "search")) showFilters(true);
    byId("words").classList.toggle("opened", opened);
    const first = () => Object.keys(given).length ? undefined : inOrder("").find((entry) => !stateOf(entry.word).verdict)?.word;
    refind(word ?? first());
  },
  place: () => ({ filters: values(), word: found[position]?.word, opened: byId("words").classList.contains("opened") }),
  focus: () => (list.offsetParent ? list : byId("card")).focus({ preventScroll: true }),
  /** Decisions from elsewhere change the list, but never the word on the card. */
  changed({ elsewhere }) {
    if (!elsewhere) return;
    const current = found[position];
    found = findEntries();
    if (!current) return select(0);
    if (!found.includes(current)) found.splice(position, 0, current);
    position = found.indexOf(current);
    drawRows();
  },
  keys(name, event) {
    const { target } = event;
    if (target === filters.elements.search && ["enter", "arrowdown"].includes(name)) return () => list.focus();
    if (!Object.hasOwn(MOVES, name) || target.closest("input, select, #evidence")) return cardKeys(name, event);
    return () => select(MOVES[name]());
  },
};
