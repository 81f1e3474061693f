// The reviewer's decisions, kept in the browser under the lexicon's identity.
// Each has a key of its own, so that two windows cannot overwrite each other's work.

const decisionPrefix = (identity) => `lexacq/1/${identity}/word/`;
// Holds the identity of each lexicon that has undownloaded decisions made at this address.
const PENDING_PREFIX = `lexacq/1/pending/${location.pathname}/`;

const undoSteps = [];
let unstored = false;

function withStorage(use) {
  try {
    return use(localStorage);
  } catch {
    unstored = true;
    announce();
    byId("unstored").hidden = false;
  }
}

/** Return what is stored under a prefix, by the rest of its key. */
function stored(prefix) {
  const items = withStorage(Object.entries) ?? [];
  const own = items.filter(([key]) => key.startsWith(prefix));
  return new Map(own.map(([key, value]) => [key.slice(prefix.length), value.split(" ")]));
}

// Chromium may give a local file an empty store, and drop what is put in it, if the file asks before
// the browser has taken note of the new page. Any answer from the browser shows that it has.
await navigator.locks?.query().catch(() => {});

let decisions = stored(decisionPrefix(contents.identity));
let downloaded = true;

const tagsOf = (entry) => decisions.get(entry.word) ?? entry.tags;

function verdictOf(entry) {
  if (!decisions.has(entry.word)) return "";
  return sameTags(tagsOf(entry), entry.tags) ? "accepted" : "corrected";
}

/** Apply [word, tags] pairs, where no tags withdraws a decision. Return the pairs that reverse it. */
function apply(changes) {
  const before = changes.map(([word]) => [word, decisions.get(word)]);
  for (const [word, tags] of changes) {
    const key = decisionPrefix(contents.identity) + word;
    if (tags) decisions.set(word, tags);
    else decisions.delete(word);
    withStorage((storage) => (tags ? storage.setItem(key, tags.join(" ")) : storage.removeItem(key)));
  }
  withStorage((storage) => storage.setItem(PENDING_PREFIX + contents.identity, ""));
  downloaded = false;
  return before;
}

const record = (changes) => undoSteps.push(apply(changes));

function markDownloaded(identity) {
  withStorage((storage) => storage.removeItem(PENDING_PREFIX + identity));
  downloaded ||= identity === contents.identity;
}

/** Return [identity, decisions] for work never downloaded from a page that this one replaced. */
function strandedDecisions() {
  const others = [...stored(PENDING_PREFIX).keys()].filter((other) => other !== contents.identity);
  return others.map((other) => [other, stored(decisionPrefix(other))]).find(([, made]) => made.size);
}
