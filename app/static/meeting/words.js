// Words, counted as the service counts them: cut at white space, and after the marks of scripts that use none.

const SPACE = String.raw`\p{White_Space}\x1c-\x1f`;
const MARKS = "。！？，；、";
const CLOSERS = String.raw`"'”’)\]»」』）】》〉`;
const WORD = new RegExp(`(?=[^${SPACE}])[^${SPACE}${MARKS}]*(?:[${MARKS}]+[${CLOSERS}]*)?`, "gu");

/** Where in the text each word begins. */
export const wordStarts = (text) => Array.from(text.matchAll(WORD), (word) => word.index);
