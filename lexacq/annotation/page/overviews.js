// The cluster tree and the spread of tags.

const SAMPLE_WORDS = 7;
const OPEN_DEPTH = 3;

function sample(members) {
  const words = members.slice(0, SAMPLE_WORDS).flatMap((entry) => [foreign(entry.word), " "]);
  return element("span", { className: "sample", dir: contents.direction }, ...words);
}

/** Describe a cluster's mix of tags, with a way to list its words. */
function mix(cluster, members) {
  const shares = tally(members.map((entry) => entry.tags[0])).map(([tag, words]) => [tag, words / members.length]);
  const labels = shares.slice(0, 2).flatMap(([tag, share]) => [chip(tag, `${tag} ${percent(share)}`), " "]);
  const show = link(() => showOnly({ cluster }), counted(members.length, "word"));
  show.setAttribute("aria-label", `Show the ${show.textContent} of cluster ${cluster}`);
  const stripes = shares.map(([tag, share]) => stripe(tag, share));
  return element("div", { className: "mix" }, bar(...stripes), element("span", {}, ...labels), show);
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
  if (members.every((entry) => entry.cluster === cluster)) {
    return element("li", {}, mix(cluster, members), label("p"));
  }
  const group = element("details", {}, label("summary"));
  const open = () => group.append(element("ul", {}, ...branches(cluster, members)));
  group.addEventListener("toggle", open, { once: true });
  group.open = cluster.length < OPEN_DEPTH;
  return element("li", {}, mix(cluster, members), group);
}

function drawTree() {
  const top = branches("", inOrder("frequent"));
  byId("tree").replaceChildren(...(top.length ? top : [element("li", {}, "This lexicon has no clusters.")]));
}

function drawSpread() {
  const totals = tally(entries.flatMap(tagsOf));
  const guesses = new Map(totals.map(([tag]) => [tag, []]));
  for (const entry of inOrder("frequent")) {
    if (!entry.seed && !decisions.has(entry.word)) for (const tag of entry.tags) guesses.get(tag).push(entry);
  }
  const [[, most]] = totals;
  const row = ([tag, total]) => {
    const guessed = guesses.get(tag).length;
    const known = total - guessed;
    return element("tr", {},
      element("th", { scope: "row" }, link(() => showOnly({ tag }), chip(tag))),
      ...[known, guessed].map((words) => element("td", { className: "number" }, thousands(words))),
      element("td", {}, bar(stripe(tag, known / most), stripe(tag, guessed / most, "guessed"))),
      element("td", {}, sample(guesses.get(tag))),
    );
  };
  byId("spread").replaceChildren(...totals.map(row));
}
