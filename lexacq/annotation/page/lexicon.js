// The words of the page, their examples, and the latest guesses.

import { byId } from "./dom.js";

export const contents = JSON.parse(byId("contents").textContent);

// Searching ignores letter case, diacritics and the spelling of an apostrophe.
export const searchKey = (text) =>
  text.normalize("NFD").replace(/\p{Mn}/gu, "").replace(/[’‘ʼʻ]/g, "'").toLowerCase();

export const entries = contents.words.map(([word, count, cluster], place) => ({
  word, count, cluster, place, key: searchKey(word),
}));
export const entryOf = new Map(entries.map((entry) => [entry.word, entry]));
export const byCount = entries.toSorted((a, b) => b.count - a.count);
export const flags = new Map(contents.flags.map(([word, tag, witnesses]) => [word, { tag, witnesses }]));

/** The latest build: a row for each entry, its accuracy, and the words worth asking about. */
export const fit = { ...contents.fit, questions: [] };

/** Return what the latest build says of a word, if anything. */
export function builtFor({ place }) {
  if (!fit.rows[place]) return undefined;
  const [tags, guessed, confidence, shares, lemma = "", features = ""] = fit.rows[place];
  return { tags: tags.split(" "), guessed, confidence, shares, lemma, features };
}

/** Return the plausible tags of a built word as [tag, share], the likeliest first. */
export const sharesOf = (built) =>
  [...(built?.shares ?? "").matchAll(/(\S+) (\d+)/g)].map(([, tag, hundredths]) => [tag, hundredths / 100]);

/** Return a word's occurrences, each with the text on either side and the id of its sentence. */
export function examplesOf({ place }) {
  const numbers = JSON.parse(contents.examples[place]);
  const { reach, spellings, sentences } = contents;
  const examples = [];
  for (let start = 0; start < numbers.length; start += 2 * reach + 2) {
    const [sentence, ...ids] = numbers.slice(start, start + 2 * reach + 2);
    const tokens = ids.map((id) => spellings[id]);
    // The outermost tokens only tell whether the sentence goes on.
    for (const end of [0, 2 * reach]) tokens[end] &&= "…";
    const [left, right] = [tokens.slice(0, reach), tokens.slice(reach + 1)].map((side) => side.filter(Boolean));
    const example = [...left, `[${tokens[reach]}]`, ...right].join(" ");
    examples.push({ left, word: tokens[reach], right, example, place: sentences[sentence] });
  }
  return examples;
}
