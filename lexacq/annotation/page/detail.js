// One word, with the evidence for its tags.

function facts(entry) {
  const verdict = verdictOf(entry);
  const origin = entry.seed ? "from the seed" : `inferred, ${entry.confidence}% sure`;
  const state = verdict === "corrected" ? `corrected from ${entry.tags.join(" ")}` : verdict || origin;
  const parts = [...chips(tagsOf(entry)), `${state} · ${counted(entry.count, "occurrence")}`];
  if (!entry.cluster) return parts;
  const { cluster } = entry;
  return [...parts, " · ", link(() => showOnly({ cluster }), `cluster ${cluster}`)];
}

function shareRow([tag, share], index) {
  const number = index < 9 ? [element("kbd", {}, index + 1), " "] : [];
  return element("tr", {},
    element("th", { scope: "row" }, ...number, chip(tag)),
    element("td", { className: "number" }, share ? percent(share) : "<1%"),
    element("td", {}, bar(stripe(tag, share))),
  );
}

function alikeItem(other) {
  const open = link(() => showOnly({ search: other.word }), foreign(other.word));
  return element("li", {}, open, " ", ...chips(tagsOf(other)));
}

/** Return a seed word's flag, unless the reviewer has answered it. */
const openFlag = (entry) => (decisions.has(entry.word) ? undefined : flags.get(entry.word));

function showFlag(flag) {
  byId("flag").hidden = !flag;
  if (!flag) return;
  byId("flag").firstElementChild.replaceChildren(
    "Can it also be ", chip(flag.tag), "? See the shaded examples.",
  );
  byId("add").textContent = `Add ${flag.tag}`;
  for (const row of [...byId("examples").rows].slice(0, flag.witnesses)) row.className = "witness";
}

function showDetail(entry) {
  byId("editor").hidden = true;
  byId("detail").hidden = !entry;
  if (!entry) return;
  const { alike, examples } = evidenceOf(entry);
  const cell = (tokens) => element("td", {}, element("div", {}, tokens.join(" ")));
  const exampleRow = ([left, right]) => element("tr", {}, cell(left), cell([entry.word]), cell(right));
  const orElse = (items, name, text) =>
    items.length ? items : [element(name, { className: "quiet", lang: "en" }, text)];

  byId("word").replaceChildren(foreign(entry.word));
  byId("facts").replaceChildren(...facts(entry));
  byId("shares").replaceChildren(...orElse(sharesOf(entry).map(shareRow), "tr", "Not known"));
  byId("alike").replaceChildren(...orElse(alike.map(alikeItem), "li", "None"));
  byId("examples").tBodies[0].replaceChildren(...orElse(examples.map(exampleRow), "tr", "Not found"));
  showFlag(openFlag(entry));
  byId("detail").scrollTop = 0;
  byId("withdraw").hidden = !decisions.has(entry.word);
  byId("undo").disabled = !undoSteps.length;
}
