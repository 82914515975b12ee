/** Runs in the page. Lists what a reader could not read: text that is cut off, overlaps, is tiny or is faint. */
export function layoutFaults() {
  const faults = [];
  const { clientWidth, scrollWidth } = document.documentElement;
  if (scrollWidth > clientWidth) faults.push('the page scrolls sideways');
  if (window.scrollY > 0) faults.push('the page does not open at its top');
  for (const box of document.querySelectorAll('.table')) {
    if (box.scrollWidth > box.clientWidth + 1)
      faults.push(`columns out of view: ${box.textContent.slice(0, 60)}`);
  }

  const channels = (color) => color.match(/[\d.]+/g).map(Number);
  const luminance = (color) => {
    const [red, green, blue] = channels(color).map((value) =>
      value <= 10 ? value / 255 / 12.92 : ((value / 255 + 0.055) / 1.055) ** 2.4,
    );
    return 0.2126 * red + 0.7152 * green + 0.0722 * blue;
  };
  const backgroundOf = (element) => {
    const color = getComputedStyle(element).backgroundColor;
    return channels(color)[3] === 0 ? backgroundOf(element.parentElement) : color;
  };
  // As WCAG defines it.
  const contrast = (color, element) => {
    const [a, b] = [luminance(color) + 0.05, luminance(backgroundOf(element)) + 0.05];
    return Math.max(a / b, b / a);
  };

  const texts = document.createTreeWalker(document.body, NodeFilter.SHOW_TEXT);
  const range = document.createRange();
  while (texts.nextNode()) {
    const { parentElement: parent, data } = texts.currentNode;
    range.selectNode(texts.currentNode);
    const box = range.getBoundingClientRect();
    // Cards repeat their table's header, which is then only for screen readers.
    const isHiddenHeader = parent.closest('thead')?.offsetWidth === 1;
    if (!data.trim() || box.width === 0 || isHiddenHeader) continue;
    const style = getComputedStyle(parent);
    const isDrawn = parent instanceof SVGElement;
    const fault = (kind) => faults.push(`${kind}: ${data.slice(0, 60)}`);
    if (contrast(isDrawn ? style.fill : style.color, parent) < 4.5) fault('faint');
    const { a, b } = isDrawn ? parent.getScreenCTM() : { a: 1, b: 0 };
    if (Number.parseFloat(style.fontSize) * Math.hypot(a, b) < 10) fault('tiny');
    if (!parent.closest('.heat') && (box.left < 0 || box.right > clientWidth)) fault('off the page');
    const cell = parent.closest('td, th, .tile, .rows > span')?.getBoundingClientRect();
    if (cell && (box.left < cell.left - 1 || box.right > cell.right + 4)) fault('out of its cell');
  }

  for (const svg of document.querySelectorAll('svg')) {
    const labels = [...svg.querySelectorAll('text')].map((text) => [
      text.textContent,
      text.getBoundingClientRect(),
    ]);
    labels.forEach(([text, a], i) => {
      for (const [other, b] of labels.slice(0, i)) {
        const across = Math.min(a.right, b.right) - Math.max(a.left, b.left);
        const down = Math.min(a.bottom, b.bottom) - Math.max(a.top, b.top);
        if (across > 1 && down > 3) faults.push(`labels overlap: ${other} and ${text}`);
      }
    });
  }
  for (const mark of document.querySelectorAll('circle')) {
    if (contrast(getComputedStyle(mark).fill, mark) < 1.9) faults.push('a faint dot');
  }
  return [...new Set(faults)];
}
