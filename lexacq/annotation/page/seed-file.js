// Decisions to a seed file, and back.

const HEADER = "word\ttags";

function saveSeed(name, tagsByWord) {
  const rows = [...tagsByWord].map(([word, tags]) => `${word}\t${tags.join(" ")}\n`);
  const file = new Blob([`${HEADER}\n`, ...rows], { type: "text/tab-separated-values" });
  element("a", { href: URL.createObjectURL(file), download: name }).click();
}

/** Download the seed with the decisions applied, so that it can stand alone in the next build. */
function downloadSeed() {
  const seed = entries.filter((entry) => entry.seed).map((entry) => [entry.word, entry.tags]);
  // Given one name twice, a browser keeps the older file under it. Swedish dates sort in order.
  const moment = new Date().toLocaleString("sv").replace(" ", "-").replaceAll(":", "");
  const name = `${contents.name.replace(/\.\w+$/, "")}-reviewed-${moment}.tsv`;
  saveSeed(name, new Map([...seed, ...decisions]));
  markDownloaded(contents.identity);
  announce(`Downloaded ${name}. Give it to lexacq build as --seed.`);
}

/** Split a line, and take off the quotation marks that a spreadsheet may have put round its cells. */
function cellsOf(line) {
  const unquote = (cell) => cell.replace(/^"(.+)"$/, (_, inner) => inner.replaceAll('""', '"'));
  const cells = line.trimEnd().split("\t").map((cell) => cell.trim());
  return cells.map((cell) => (entryOf.has(cell) ? cell : unquote(cell)));
}

/** Return the tags by word in a downloaded file. Throw an Error that says what is wrong with it. */
function parseSeed(text) {
  if (/[\0\uFFFD]/.test(text)) throw new Error("It is not UTF-8 text.");
  const [header, ...lines] = text.normalize("NFC").split(/\r\n?|\n/);
  if (cellsOf(header).join("\t").toLowerCase() !== HEADER) {
    throw new Error("Its columns are not just word and tags, as in a download from this page.");
  }
  const tagsByWord = new Map();
  lines.forEach((line, index) => {
    if (!line.trim()) return;
    const [word, cell, ...more] = cellsOf(line);
    if (!word || !cell || more.length) {
      throw new Error(`Line ${index + 2} is not a word, a tab and its tags.`);
    }
    tagsByWord.set(word, [...new Set([...(tagsByWord.get(word) ?? []), ...splitTags(cell)])]);
  });
  return tagsByWord;
}

/** Take as decisions the rows of a file that do more than repeat this lexicon's seed. */
async function loadSeed(file) {
  try {
    const changes = [...parseSeed(await file.text())].filter(([word, tags]) => {
      const entry = entryOf.get(word);
      return !(entry?.seed && sameTags(entry.tags, tags));
    });
    const replaced = changes.filter(([word, tags]) => !sameTags(decisions.get(word) ?? tags, tags));
    if (changes.length) record(changes);
    const loss = replaced.length ? ` They replace ${replaced.length} made here, which Undo brings back.` : "";
    announce(`Loaded ${counted(changes.length, "decision")} from ${file.name}.${loss}`);
  } catch (error) {
    announce(element("span", { className: "flagged" }, `${file.name} was not loaded. ${error.message}`));
  }
}

function offerStranded() {
  const [identity, made] = strandedDecisions() ?? [];
  const notice = byId("stranded");
  notice.hidden = !made;
  if (!made) return;
  notice.firstElementChild.textContent =
    `An earlier lexicon on this page has ${counted(made.size, "decision")}, not all downloaded.`;
  notice.lastElementChild.onclick = () => {
    saveSeed("earlier-decisions.tsv", made);
    markDownloaded(identity);
    offerStranded();
  };
}
