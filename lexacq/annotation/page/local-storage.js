// The browser's own storage, which may refuse to work.

// Chromium may give a local file an empty store, and drop what is put in it, if the file asks before
// the browser has taken note of the new page. Any answer from the browser shows that it has.
export const ready = () => navigator.locks?.query().catch(() => {});

function attempt(use, otherwise) {
  try {
    return use(localStorage);
  } catch {
    return otherwise;
  }
}

export const get = (key) => attempt((storage) => storage.getItem(key), null);
export const remove = (key) => attempt((storage) => storage.removeItem(key));

/** Return whether the value was stored. */
export const set = (key, value) => attempt((storage) => storage.setItem(key, value) ?? true, false);

/** Return [the rest of the key, value] for all that is stored under a prefix. */
export const under = (prefix) =>
  attempt(Object.entries, []).filter(([key]) => key.startsWith(prefix)).map(([key, value]) => [key.slice(prefix.length), value]);

/** Each decision has a key of its own, so that two windows cannot overwrite each other's work. */
export const keyFor = (prefix, { time, word, by, decision, place }) => prefix + [time, word, by, decision, place].join(" ");

/** Empty fields are left out, since a browser stores only a few megabytes. */
export const packed = (one) => JSON.stringify(one, (name, value) => (value === "" || name === "undone" ? undefined : value));
