// Files of decisions, as docs/decisions.md describes them.

const KINDS = ["accepted", "corrected", "rejected", "withdrawn", "carried", "skipped", "example", "amended"];
const TEXTS = ["word", "decision", "by", "time", "usual", "lemma", "features", "shares", "note", "chosen", "example", "place"];
const ZONED = /(?:Z|[+-]\d\d:?\d\d)$/;
const oneLine = (text = "") => text.toWellFormed().replace(/[\s\p{Cc}]+/gu, " ").trim();

/** Return a decision that has every field, each on one line. */
export const complete = (fields) => ({
  tags: fields.tags ?? [],
  was: fields.was ?? [],
  ...Object.fromEntries(TEXTS.map((name) => [name, oneLine(fields[name])])),
});

/** Return a decision from a browser's storage, which also knows the sources that hold it. */
export const revived = (fields) => ({ ...complete(fields), holders: fields.holders, source: fields.source });

/** Return the rows of some decisions, for a file with the given header line. */
export function formatRows(header, decisions) {
  const columns = header.split("\t");
  return decisions.map((one) => `${columns.map((name) => [one[name] ?? ""].flat().join(" ")).join("\t")}\n`).join("");
}

function parseRow(cells, line) {
  const list = (cell = "") => [...new Set(cell.split(/\s+/).filter(Boolean))];
  const row = complete({ ...cells, tags: list(cells.tags), was: list(cells.was), decision: cells.decision?.toLowerCase() });
  if (row.decision && !KINDS.includes(row.decision)) throw new Error(`Line ${line}: “${row.decision}” is not a decision.`);
  if (!row.word || (!row.tags.length && ["", "accepted", "corrected"].includes(row.decision))) {
    throw new Error(`Line ${line} lacks its word or its tags.`);
  }
  if (row.time && !ZONED.test(row.time)) row.time += "Z";
  if (row.time && !(/^\d{4}-/.test(row.time) && Date.parse(row.time) >= 0)) throw new Error(`Line ${line}: the time cannot be read.`);
  if (["rejected", "withdrawn", "skipped"].includes(row.decision)) row.tags = [];
  return row;
}

/**
 * Return the rows of a file. One with no `decision` is a plain seed's, as lexacq 0.1.0 downloaded.
 * Throw an Error that says what is wrong with the file.
 */
export function parseRows(text, isWord = () => false) {
  if (text.includes("\0")) throw new Error("It is not UTF-8 text.");
  // A spreadsheet may have put quotation marks round the cells.
  const unquote = (cell) => (isWord(cell) ? cell : cell.replace(/^"((?:[^"]|"")+)"$/, (_, inner) => inner.replaceAll('""', '"')));
  const [head, ...lines] = text.normalize("NFC").split(/\r\n?|\n/).map((line) => line.split("\t").map((cell) => unquote(cell.trim())));
  const columns = head.map((name) => name.toLowerCase());
  const has = (...names) => names.every((name) => columns.includes(name));
  const isLog = has("word", "tags", "decision", "time");
  if (!isLog && columns.filter(Boolean).join() !== "word,tags") {
    throw new Error("It is not a file of decisions: it lacks the columns word, tags, decision and time.");
  }
  // A log that was cut off in its last row loses only that row.
  const last = lines.at(-1) ?? [];
  const endsInTime = columns.at(-1) === "time" && !last.includes("carried");
  if (isLog && (last.length < columns.length || (endsInTime && !last.at(-1).endsWith("Z")))) lines.pop();
  return lines.flatMap((cells, index) => {
    if (!cells.some(Boolean) || (isLog && cells.join().toLowerCase() === columns.join())) return [];
    if (!isWord(cells[0]) && cells.join().includes("\uFFFD")) throw new Error(`Line ${index + 2} is not UTF-8 text.`);
    if (isLog && cells.length <= columns.indexOf("decision")) throw new Error(`Line ${index + 2} is cut short.`);
    return parseRow(Object.fromEntries(columns.map((name, at) => [name, cells[at]])), index + 2);
  });
}
