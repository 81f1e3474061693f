// The lexicon, and the few helpers that every other script uses.

const byId = (id) => document.getElementById(id);
const contents = JSON.parse(byId("contents").textContent);
const flags = new Map(contents.flags.map(([word, tag, witnesses]) => [word, { tag, witnesses }]));

// Searching ignores letter case, diacritics and the spelling of an apostrophe.
const searchKey = (text) =>
  text.normalize("NFD").replace(/\p{Mn}/gu, "").replace(/[’‘ʼʻ]/g, "'").toLowerCase();

// The most useful to check come first.
const entries = contents.words.map(([word, tags, seed, count, confidence, cluster, shares], place) => ({
  word, tags: tags.split(" "), seed, count, confidence, cluster, shares, place, key: searchKey(word),
}));
const entryOf = new Map(entries.map((entry) => [entry.word, entry]));

/** Return [tag, how often it is listed], the commonest first. */
function tally(tags) {
  const totals = new Map();
  for (const tag of tags) totals.set(tag, (totals.get(tag) ?? 0) + 1);
  return [...totals].sort((a, b) => b[1] - a[1]);
}

// Steps of the golden angle give the commonest tags the most distinct colours.
const hues = new Map(tally(entries.map((entry) => entry.tags[0])).map(([tag], rank) => [tag, 215 + 137.5 * rank]));
const colour = (tag) => (hues.has(tag) ? `--hue: ${hues.get(tag)}` : "--saturation: 0%");

/** Return a word's plausible tags as [tag, share], the likeliest first. */
function sharesOf(entry) {
  return [...entry.shares.matchAll(/(\S+) (\d+)/g)].map(([, tag, hundredths]) => [tag, hundredths / 100]);
}

/** Return the seed entries most like a word, and its occurrences as [left, right] tokens. */
function evidenceOf(entry) {
  const [alike = [], ids = []] = JSON.parse(`[${contents.evidence[entry.place]}]`);
  const examples = [];
  const { reach, spellings } = contents;
  for (let start = 0; start < ids.length; start += 2 * reach + 1) {
    const tokens = ids.slice(start, start + 2 * reach + 1).map((id) => spellings[id]);
    // The outermost tokens only tell whether the sentence goes on.
    for (const end of [0, 2 * reach]) tokens[end] &&= "…";
    examples.push([tokens.slice(0, reach), tokens.slice(reach + 1)]);
  }
  return { alike: alike.map((place) => entries[place]), examples };
}

/** Make an element. A string child is always text, never markup. */
function element(name, properties, ...children) {
  const made = Object.assign(document.createElement(name), properties);
  made.append(...children);
  return made;
}

// A bracket or a quotation mark has no direction of its own, and is mirrored in right-to-left text.
const foreign = (text) => element("bdi", { lang: "", dir: /[\p{L}\p{N}]/u.test(text) ? "auto" : contents.direction }, text);
const chip = (tag, label = tag) => element("bdi", { className: "tag", style: colour(tag) }, label);
const chips = (tags) => tags.flatMap((tag) => [chip(tag), " "]);
const stripe = (tag, share, className = "") =>
  element("span", { className, style: `${colour(tag)}; width: ${100 * share}%` });
const bar = (...stripes) => element("span", { className: "bar" }, ...stripes);
const percent = (share) => `${Math.round(100 * share)}%`;
const link = (onclick, ...label) => element("button", { className: "link", onclick }, ...label);
const thousands = new Intl.NumberFormat("en").format;
const counted = (number, noun) => `${thousands(number)} ${noun}${number === 1 ? "" : "s"}`;
const sameTags = (a, b) => a.length === b.length && a.every((tag) => b.includes(tag));
const announce = (...message) => byId("status").replaceChildren(...message);
