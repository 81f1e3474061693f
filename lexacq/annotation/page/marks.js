// How words, tags and examples look, wherever they appear.

import { element } from "./dom.js";
import { contents } from "./lexicon.js";

const hues = new Map();

/** Steps of the golden angle keep the colours of any number of tags apart. */
export function colour(tag) {
  if (!hues.has(tag)) hues.set(tag, 215 + 137.5 * hues.size);
  return `--hue: ${hues.get(tag)}`;
}
for (const [tag] of contents.tags) colour(tag);

// A bracket or a quotation mark has no direction of its own, and is mirrored in right-to-left text.
export const foreign = (text) =>
  element("bdi", { lang: "", dir: /[\p{L}\p{N}]/u.test(text) ? "auto" : contents.direction }, text);
export const chip = (tag, label = tag) => element("bdi", { className: "tag", style: colour(tag) }, label);
export const chips = (tags) => tags.flatMap((tag) => [chip(tag), " "]);

/** An example is one run of text, so that a phrase in the other direction keeps its order. */
export const inContext = ({ left, word, right }) =>
  [[...left, ""].join(" ").replace(/^… /, "…\u00a0"), element("mark", {}, word), ["", ...right].join(" ").replace(/ …$/, "\u00a0…")];
export const inText = { lang: "", dir: contents.direction };
