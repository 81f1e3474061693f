// The cluster tree and the spread of tags.

import { guessOf, tagsOf } from "./decisions.js";
import { byId, counted, element, link, percent, thousands } from "./dom.js";
import { byCount, contents } from "./lexicon.js";
import { chip, colour, foreign } from "./marks.js";
import { go, views } from "./router.js";

const SAMPLE_WORDS = 7;
const OPEN_DEPTH = 3;
const opened = new Map();

const stripe = (tag, share, className = "") =>
  element("span", { className, style: `${colour(tag)}; width: ${100 * share}%` });
const bar = (...stripes) => element("span", { className: "bar" }, ...stripes);
const listing = (filters, ...label) => link(() => go("words", { filters }), ...label);

function sample(members) {
  const words = members.slice(0, SAMPLE_WORDS).flatMap((entry) => [foreign(entry.word), " "]);
  return element("span", { className: "sample", dir: contents.direction }, ...words);
}

/** Return [tag, words] with the commonest first. `weigh` says what a word gives each of its tags. */
function tally(members, weigh) {
  const totals = new Map();
  for (const tags of members.map(tagsOf)) {
    for (const tag of tags) totals.set(tag, (totals.get(tag) ?? 0) + weigh(tags));
  }
  return [...totals].sort((a, b) => b[1] - a[1]);
}

/** Describe a cluster's mix of tags, with a way to list its words. */
function mix(cluster, members) {
  const shares = tally(members, (tags) => 1 / tags.length / members.length);
  const label = ([tag, share]) => `${tag} ${percent(share)}`;
  const labels = shares.slice(0, 2).flatMap((share) => [chip(share[0], label(share)), " "]);
  const show = listing({ cluster }, counted(members.length, "word"));
  show.ariaLabel = `Show the ${show.textContent} of cluster ${cluster}`;
  const stripes = Object.assign(bar(...shares.map(([tag, share]) => stripe(tag, share))), { role: "img", ariaLabel: shares.map(label).join(", ") });
  return element("div", { className: "mix" }, stripes, element("span", {}, ...labels), show);
}

/** Return the list items for the groups that the members, most frequent first, divide into. */
function branches(bits, members) {
  return [`${bits}0`, `${bits}1`].flatMap((cluster) => {
    const inside = members.filter((entry) => entry.cluster.startsWith(cluster));
    return inside.length ? branch(cluster, inside) : [];
  });
}

/** A group's two halves are drawn when it is first opened. */
function branch(cluster, members) {
  const label = (name) => element(name, {}, element("code", { className: "quiet" }, cluster), " ", sample(members));
  if (members.every((entry) => entry.cluster === cluster)) return element("li", {}, mix(cluster, members), label("p"));
  const group = element("details", { open: opened.get(cluster) ?? cluster.length < OPEN_DEPTH }, label("summary"));
  group.ontoggle = () => {
    opened.set(cluster, group.open);
    if (group.open && group.children.length < 2) group.append(element("ul", {}, ...branches(cluster, members)));
  };
  group.ontoggle();
  return element("li", {}, mix(cluster, members), group);
}

function drawTree() {
  const top = branches("", byCount);
  byId("tree").replaceChildren(...(top.length ? top : [element("li", {}, "This lexicon has no clusters.")]));
}

function drawSpread() {
  const totals = tally(byCount, () => 1);
  const guesses = new Map(totals.map(([tag]) => [tag, []]));
  for (const entry of byCount) for (const tag of guessOf(entry)?.tags ?? []) guesses.get(tag).push(entry);
  const row = ([tag, total]) => {
    const guessed = guesses.get(tag).length;
    const [known, most] = [total - guessed, totals[0][1]];
    const count = (source, words) =>
      element("td", { className: "number" }, Object.assign(listing({ tag, source }, thousands(words)), { ariaLabel: `${thousands(words)} ${source} as ${tag}` }));
    return element("tr", {},
      element("th", { scope: "row" }, listing({ tag }, chip(tag))),
      count("known", known), count("guessed", guessed),
      element("td", {}, bar(stripe(tag, known / most), stripe(tag, guessed / most, "guessed"))),
      element("td", {}, sample(guesses.get(tag))));
  };
  byId("spread").replaceChildren(...totals.map(row));
}

views.clusters = { show: drawTree, changed: ({ elsewhere }) => elsewhere && drawTree() };
views.tags = { show: drawSpread, changed: ({ elsewhere }) => elsewhere && drawSpread() };
