// Words, counted as `split_text` in the service counts them: cut at white space, and after clauses of Chinese or Japanese.

const CJK = String.raw`[\u3040-\u30ff\u3400-\u9fff]`;
const TRAILING = String.raw`[。！？，；、.!?,;"'”’)\]»」』）】》〉]*`;
const CLAUSE_END = new RegExp(`(?:[。！？，；、]|(?<=${CJK})[.!?,;])${TRAILING}|${CJK}{60}(?=${CJK})`, "gu");
const UNSPACED = /[^\p{White_Space}\x1c-\x1f]+/gu;

/** Where in the text each word begins. */
export const wordStarts = (text) =>
  Array.from(text.matchAll(UNSPACED)).flatMap(({ 0: run, index }) => {
    const cuts = Array.from(run.matchAll(CLAUSE_END), (end) => end.index + end[0].length);
    return [0, ...cuts.filter((cut) => cut < run.length)].map((cut) => index + cut);
  });
