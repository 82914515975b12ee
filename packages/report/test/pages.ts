/** What a reader sees, with a space for each run of tags. */
export const textOf = (page) =>
  page
    .slice(page.indexOf('<body>'))
    .replace(/(\s*<[^>]*>\s*)+/g, ' ')
    .replace(/&#(\d+);/g, (_, code) => String.fromCharCode(code));

/** Names that would open an element or an attribute called `injected` if they were markup. */
export const MARKUP = ['<injected>', '" injected="', "' injected='", '</title><injected>', '__proto__'];
export const AS_MARKUP = /<injected|["'] injected=/;
export const BROKEN_VALUE = /NaN|undefined|Infinity|\[object|\bnull\b/;
