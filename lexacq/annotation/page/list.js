// The filtered list. Only a page of it is drawn, so its length costs the browser nothing.

const PAGE = 50;
const filters = byId("filters");
const list = byId("list");
const collator = new Intl.Collator();

const ORDERS = {
  useful: (a, b) => a.place - b.place,
  frequent: (a, b) => b.count - a.count,
  doubtful: (a, b) => a.confidence - b.confidence,
  spelling: (a, b) => collator.compare(a.word, b.word),
};
const SOURCES = {
  "": () => true,
  inferred: (entry) => !entry.seed,
  seed: (entry) => entry.seed,
  flagged: (entry) => flags.has(entry.word),
};
const sorted = {};
const inOrder = (order) => (sorted[order] ??= [...entries].sort(ORDERS[order]));

let found = [];
let position = 0;
const current = () => found[position];

function findEntries() {
  const { search, tag, source, confidence, cluster, decision, order } =
    Object.fromEntries(new FormData(filters));
  const typed = search.trim().normalize("NFC");
  const [key, bits] = [searchKey(typed), cluster.trim()];
  const [least, most] = confidence.split(" ").map(Number);
  // The word as typed, then its other spellings, then words that start with it, then the rest.
  const ranks = [[], [], [], []];
  for (const entry of inOrder(order)) {
    const at = entry.key.indexOf(key);
    if (at < 0 || entry.confidence < least || entry.confidence > most) continue;
    if (!entry.cluster.startsWith(bits) || !SOURCES[source](entry)) continue;
    if (tag && !tagsOf(entry).includes(tag)) continue;
    if (decision && decisions.has(entry.word) !== (decision === "made")) continue;
    ranks[entry.word === typed ? 0 : key && entry.key === key ? 1 : at === 0 ? 2 : 3].push(entry);
  }
  return [].concat(...ranks);
}

function option(entry, index) {
  const seedState = flags.has(entry.word) ? "flagged" : "seed";
  const state = verdictOf(entry) || (entry.seed ? seedState : "");
  const shown = state || `${entry.confidence}%`;
  const spoken = [entry.word, tagsOf(entry).join(" "), counted(entry.count, "occurrence"), shown];
  const row = element("div", { id: `option-${index}`, className: "row", onclick: () => select(index) },
    element("span", {}, foreign(entry.word)),
    element("span", {}, ...chips(tagsOf(entry))),
    element("span", {}, thousands(entry.count)),
    element("span", { className: state }, shown),
  );
  const aria = { label: spoken.join(", "), selected: index === position, posinset: index + 1, setsize: found.length };
  for (const [name, value] of Object.entries(aria)) row.setAttribute(`aria-${name}`, value);
  row.setAttribute("role", "option");
  return row;
}

/** Let the words be filtered by every tag, even one that the reviewer has just brought in. */
function offerTags() {
  const choices = filters.elements.tag;
  const offered = new Set([...choices.options].map((choice) => choice.value));
  for (const tag of knownTags()) if (!offered.has(tag)) choices.add(new Option(tag, tag));
}

const seedTokens = entries.reduce((total, entry) => total + entry.seed * entry.count, 0);

function showProgress() {
  const decided = [...decisions.keys()].map((word) => entryOf.get(word));
  const tokens = decided.reduce((total, entry) => total + (entry && !entry.seed ? entry.count : 0), seedTokens);
  byId("progress").textContent = counted(decisions.size, "decision");
  byId("coverage").textContent = `Known words make up ${(100 * tokens / contents.tokens).toFixed(1)}% of the text`;
}

/** Move to a place in the list, and draw everything that depends on it or on the decisions. */
function select(index) {
  position = Math.max(0, Math.min(index, found.length - 1));
  const first = position - (position % PAGE);
  const page = found.slice(first, first + PAGE);
  list.replaceChildren(...page.map((entry, offset) => option(entry, first + offset)));
  list.setAttribute("aria-activedescendant", page.length ? `option-${position}` : "");
  const range = found.length > PAGE ? `${thousands(first + 1)}–${thousands(first + page.length)} of ` : "";
  const summary = range + counted(found.length, "word");
  // Writing the same text again would make a screen reader repeat it.
  if (byId("found").textContent !== summary) byId("found").textContent = summary;
  byId("earlier").disabled = first === 0;
  byId("later").disabled = first + PAGE >= found.length;
  offerTags();
  showProgress();
  showDetail(current());
  byId(`option-${position}`)?.scrollIntoView({ block: "nearest" });
}

const turnPage = (step) => select((Math.floor(position / PAGE) + step) * PAGE);

function applyFilters() {
  found = findEntries();
  select(0);
}

/** Show the words, with only the given filters set. */
function showOnly(values) {
  filters.reset();
  for (const [name, value] of Object.entries(values)) filters.elements[name].value = value;
  showView("words");
  applyFilters();
  list.focus();
}

function showView(name) {
  if (name === "tags") drawSpread();
  if (name === "clusters" && !byId("tree").hasChildNodes()) drawTree();
  for (const button of document.querySelectorAll("[data-view]")) {
    byId(button.dataset.view).hidden = button.dataset.view !== name;
    button.setAttribute("aria-current", button.dataset.view === name ? "page" : "false");
  }
}
