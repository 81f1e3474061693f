// Tags as people type them. What comes out is what `lexacq build` reads from the saved file.

const JOINERS = new Set(["/", "|", ";", ",", "-", "+", "&", "or", "and"]);
const NO_ANSWER = /^(?:[-–—_]+|n\/a)$/i;
const MARKS = /[,|;/،፣，、؛፤；]/;
const LIST_MARKS = /[,|،፣，、]/;
const WORD_IN_FULL = /^\p{L}\p{Ll}{3,}$/u;
const fold = (text) => text.toLowerCase().replaceAll("_", " ");

/** Return the known tags that some text may mean: itself, its other case, its name, or its start. */
function candidates(text, known, complete) {
  if (known.has(text)) return [text];
  const folded = fold(text);
  const tests = [
    ([tag]) => fold(tag) === folded || fold(tag) === folded.replace(/\.$/, ""),
    ([, meaning]) => fold(meaning.split(":")[0]) === folded,
    ([tag]) => complete && fold(tag).startsWith(folded),
  ];
  return tests.map((test) => [...known].filter(test).map(([tag]) => tag)).find((tags) => tags.length) ?? [];
}

/** Cut text into the spellings of single tags. */
function pieces(text, known) {
  const isTag = (part) => candidates(part, known, false).length > 0;
  const words = text.normalize("NFC").replace(/\p{Cf}/gu, "").split(/[\s\p{Cc}]+/u).filter(Boolean);
  const parts = words.flatMap((word) => {
    if (isTag(word) || !/[\p{L}\p{N}]/u.test(word)) return word;
    // N/V is two tags, but S/NP may be one.
    const split = word.split(MARKS).filter(Boolean);
    return split.every(isTag) ? split : word.split(LIST_MARKS).filter(Boolean);
  });
  const found = [];
  for (let at = 0; at < parts.length; at += 1) {
    const [part, next] = parts.slice(at);
    const joins = (word) => JOINERS.has(word.toLowerCase()) && !known.has(word);
    if (parts.length > 1 && joins(part)) continue;
    // "Proper noun" is one name, as is any word in full that is no tag, with the word after it.
    const stray = WORD_IN_FULL.test(part) && !candidates(part, known, true).length;
    if (next && !joins(next) && (stray || (!known.has(part) && isTag(`${part} ${next}`)))) {
      found.push(`${part}_${next}`);
      at += 1;
    } else found.push(part);
  }
  return found;
}

/**
 * Read typed text against the `known` tags, a Map from each to its meaning.
 * Return the tags, those of them that are new, and the problem if the text cannot be saved.
 */
export function readTags(text, known, { complete = true } = {}) {
  const [tags, fresh] = [new Set(), new Set()];
  let problem = "";
  for (const piece of pieces(text, known)) {
    const meant = candidates(piece, known, complete);
    if (meant.length === 1) tags.add(meant[0]);
    else if (meant.length) problem = `${piece} could be ${meant.slice(0, 5).join(" or ")}.`;
    else if (/[?؟？]/.test(piece) || NO_ANSWER.test(piece)) {
      problem = `${piece} is not a tag. If you are unsure, skip the word or add a note.`;
    } else if (/^["'([{].*[\p{L}\p{N}]|[\p{L}\p{N}].*["')\]}]$/u.test(piece)) {
      problem = `Write ${piece} without brackets or quotation marks.`;
    } else [tags, fresh].forEach((set) => set.add(piece));
  }
  return { tags: [...tags], fresh: [...fresh], problem };
}

const FEATURE = String.raw`[^\s=|,]+=[^\s=|,]+(?:,[^\s=|,]+)*`;

/** Return typed features in UD's syntax, or undefined if they cannot be read so. */
export function readFeatures(text) {
  const tidy = text.trim().replace(/\s*([=|,])\s*/g, "$1").replace(/\s+/g, "|");
  return !tidy || new RegExp(`^${FEATURE}(?:\\|${FEATURE})*$`).test(tidy) ? tidy : undefined;
}
