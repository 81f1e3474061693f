// The cluster tree. A group's two halves are drawn when it is first opened.

const SAMPLE_WORDS = 8;

function commonestTags(members) {
  const words = new Map();
  for (const { tags: [tag] } of members) words.set(tag, (words.get(tag) ?? 0) + 1);
  const top = [...words].sort((a, b) => b[1] - a[1]).slice(0, 2);
  return top.map(([tag, number]) => `${tag} ${Math.round((100 * number) / members.length)}%`);
}

/** Return the list items for the groups that the members, most frequent first, divide into. */
function branches(bits, members) {
  return [`${bits}0`, `${bits}1`].flatMap((cluster) => {
    const inside = members.filter((entry) => entry.cluster.startsWith(cluster));
    return inside.length ? branch(cluster, inside) : [];
  });
}

function branch(cluster, members) {
  const sample = members.slice(0, SAMPLE_WORDS).flatMap((entry) => [foreign(entry.word), "\u2002 "]);
  const label = [element("code", { className: "quiet" }, cluster), " ", ...chips(commonestTags(members)), ...sample];
  const show = link(() => showOnly({ cluster }), counted(members.length, "word"));
  show.setAttribute("aria-label", `Show the ${show.textContent} of cluster ${cluster}`);
  if (members.every((entry) => entry.cluster === cluster)) {
    return element("li", {}, element("p", {}, ...label), show);
  }
  const group = element("details", {}, element("summary", {}, ...label));
  const open = () => group.append(element("ul", {}, ...branches(cluster, members)));
  group.addEventListener("toggle", open, { once: true });
  group.open = cluster.length < 3;
  return element("li", {}, group, show);
}

function drawTree() {
  const top = branches("", [...entries].sort(ORDERS.frequent));
  byId("tree").replaceChildren(...(top.length ? top : [element("li", {}, "This lexicon has no clusters.")]));
}
