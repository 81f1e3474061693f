// Keys and buttons.

const MOVES = {
  arrowdown: () => select(position + 1),
  arrowup: () => select(position - 1),
  pagedown: () => select(position + 10),
  pageup: () => select(position - 10),
  home: () => select(0),
  end: () => select(found.length),
};
const COMMANDS = {
  a: accept,
  c: openEditor,
  m: addMissing,
  u: undo,
  delete: withdraw,
  backspace: withdraw,
  "/": () => filters.elements.search.select(),
};

/** Name a key by its letter or digit, or by its position where the layout has another script. */
function keyName({ key, code }) {
  const position = code.match(/^(?:Key|Digit)(.)$/)?.[1];
  return (/^[!-~]+$/.test(key) ? key : position ?? key).toLowerCase();
}

function commandFor(event) {
  const key = keyName(event);
  const { target } = event;
  if (key === "escape") return closeEditor;
  if (target === filters.elements.search && ["enter", "arrowdown"].includes(key)) return () => list.focus();
  if (target.closest("input, select, #editor") || event.altKey) return;
  if (event.ctrlKey || event.metaKey) return key === "z" && !event.shiftKey ? undo : undefined;
  if (Object.hasOwn(MOVES, key)) return target === byId("detail") ? undefined : MOVES[key];
  if (!current() && !["u", "/"].includes(key)) return;
  // A key held down must not decide words that nobody has read.
  if (event.repeat && key !== "u") return;
  return /^[1-9]$/.test(key) ? () => acceptNumbered(Number(key)) : COMMANDS[key];
}

document.onkeydown = (event) => {
  const command = !byId("words").hidden && !event.isComposing && commandFor(event);
  if (!command) return;
  event.preventDefault();
  command();
};

const BUTTONS = {
  accept, withdraw, undo,
  add: addMissing,
  correct: openEditor,
  cancel: closeEditor,
  clear: () => showOnly({}),
  earlier: () => turnPage(-1),
  later: () => turnPage(1),
  download: downloadSeed,
  load: () => byId("file").click(),
};
for (const [id, action] of Object.entries(BUTTONS)) byId(id).onclick = action;
for (const button of document.querySelectorAll("[data-view]")) {
  button.onclick = () => showView(button.dataset.view);
}

filters.oninput = applyFilters;
typedTags.oninput = showChoices;
document.onsubmit = (event) => {
  event.preventDefault();
  if (event.target === byId("editor")) saveEditor();
};
byId("file").onchange = async ({ target }) => {
  await loadSeed(target.files[0]);
  target.value = "";
  select(position);
};
// Another window has made a decision.
window.onstorage = ({ key }) => {
  if (unstored || !key?.startsWith(decisionPrefix(contents.identity))) return;
  decisions = stored(decisionPrefix(contents.identity));
  if (byId("editor").hidden) select(position);
};
// A private window forgets its store when it closes, and a page cannot tell that it is in one.
window.onbeforeunload = (event) => {
  if (!downloaded) event.preventDefault();
};

offerStranded();
found = findEntries();
select(found.findIndex((entry) => !decisions.has(entry.word)));
list.focus();
