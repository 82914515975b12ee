/** Each ```js block that is followed by a ```text block with its output. */
export function readmeExamples(markdown) {
  const pairs = markdown.matchAll(/```js\n((?:(?!```).)*)```\n+```text\n(.*?)```/gs);
  return Array.from(pairs, ([, code, output]) => ({ code, output }));
}
