// Accepting, correcting and undoing.

const typedTags = byId("typed");
const knownTags = () => [...new Set([...contents.tags, ...[...decisions.values()].flat()])];

/** Split typed tags, and spell each as the lexicon does. A comma or a bar may be a tag itself. */
function splitTags(text, known = contents.tags) {
  const respell = (tag) =>
    known.includes(tag) ? tag : known.find((other) => other.toLowerCase() === tag.toLowerCase()) ?? tag;
  const isKnown = (tag) => known.includes(respell(tag));
  // N/V is two tags, but S/NP may be one.
  const unjoin = (part) => (part.split(/[/;]/).every(isKnown) ? part.split(/[/;]/) : part.split(/[,|]/));
  const tags = text.normalize("NFC").split(/\s+/).flatMap((part) => (isKnown(part) ? part : unjoin(part)));
  return [...new Set(tags.filter(Boolean).map(respell))];
}

function decide(tags) {
  const entry = current();
  record([[entry.word, tags]]);
  announce(foreign(entry.word), ` ${verdictOf(entry)}: ${tags.join(" ")}`);
  select(position + 1);
  list.focus();
}

const accept = () => decide(tagsOf(current()));

function acceptNumbered(number) {
  const share = sharesOf(current())[number - 1];
  if (share) decide([share[0]]);
}

function addMissing() {
  const flag = openFlag(current());
  if (flag) decide([...current().tags, flag.tag]);
}

function withdraw() {
  const { word } = current();
  if (!decisions.has(word)) return;
  record([[word, undefined]]);
  announce("Withdrew the decision on ", foreign(word));
  select(position);
  list.focus();
}

function undo() {
  const changes = undoSteps.pop();
  if (!changes) return announce("There is nothing to undo.");
  apply(changes);
  const [[word]] = changes;
  if (changes.length > 1) announce(`Undid ${counted(changes.length, "decision")}.`);
  else announce("Undid the last change to ", foreign(word));
  const index = found.indexOf(entryOf.get(word));
  select(index < 0 ? position : index);
  list.focus();
}

function showChoices() {
  const chosen = splitTags(typedTags.value, knownTags());
  for (const button of byId("choices").children) {
    button.setAttribute("aria-pressed", chosen.includes(button.value));
  }
  byId("problem").textContent = "";
}

function toggleChoice({ target: { value } }) {
  const chosen = splitTags(typedTags.value, knownTags());
  const others = chosen.filter((tag) => tag !== value);
  typedTags.value = (chosen.includes(value) ? others : [...others, value]).join(" ");
  showChoices();
}

function openEditor() {
  const choice = (tag) =>
    element("button", { type: "button", className: "tag", style: colour(tag), value: tag, onclick: toggleChoice }, tag);
  byId("choices").replaceChildren(...knownTags().map(choice));
  byId("editor").hidden = false;
  typedTags.value = tagsOf(current()).join(" ");
  showChoices();
  typedTags.focus();
  typedTags.select();
}

function closeEditor() {
  byId("editor").hidden = true;
  list.focus();
}

/** Save the typed tags. One that is new may be a slip, so it needs saving twice. */
function saveEditor() {
  const known = knownTags();
  const tags = splitTags(typedTags.value, known);
  const unknown = tags.filter((tag) => !known.includes(tag));
  const problem = byId("problem");
  if (!tags.length) problem.textContent = "Give at least one tag.";
  else if (unknown.length && !problem.textContent) {
    problem.textContent = `No word has the tag ${unknown.join(" or ")}. Save again to add it.`;
  } else decide(tags);
}
