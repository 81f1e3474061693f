// The page's two ways of storing. Each has start(), keep(decisions), retract(decisions),
// downloaded() and alike(entry).

import * as inBrowser from "./browser-store.js";
import { contents } from "./lexicon.js";
import * as onServer from "./server-store.js";

export const store = contents.live ? onServer : inBrowser;
