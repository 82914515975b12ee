import {
  formatCount,
  type MessageFields,
  messageOf,
  plural,
  spell,
  type Warning,
} from '@chronosplit/core/internal';
import { shorten } from './format';
import { type Content, type Html, html } from './html';
import { displayName } from './names';
import { STYLE } from './style';

/** A whole document. Its content security policy lets it run nothing and fetch nothing. */
export function page(heading: { title: string; subtitle?: Content }, ...body: Content[]): string {
  return html`<!doctype html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>${heading.title} · chronosplit</title>
${STYLE}
</head>
<body>
<header><div class="brand">chronosplit</div><h1>${heading.title}</h1>${note(heading.subtitle)}</header>
<main>${body}</main>
</body>
</html>
`.toString();
}

export function section(title: string, ...body: Content[]): Html {
  return html`<section><h2>${title}</h2>${body}</section>\n`;
}

export function note(...text: Content[]): Html {
  return html`<p class="note">${text}</p>`;
}

export function panel(title: string, ...body: Content[]): Html {
  return html`<div><h3>${title}</h3>${body}</div>`;
}

/** Panels side by side, or one under the other on a phone. */
export function columns(...panels: Content[]): Html {
  return html`<div class="columns">${panels}</div>`;
}

export interface Tile {
  label: string;
  value: string;
  detail?: Content;
  color?: string;
}

/** A longer value, such as a model's name, is set in smaller type. */
const MAX_FIGURE_LENGTH = 20;

export function tiles(figures: readonly Tile[]): Html {
  return html`<div class="tiles">${figures.map(
    ({ label, value, detail, color }) =>
      html`<div class="tile">${color && swatch(color)}${label}<b${value.length > MAX_FIGURE_LENGTH && html` class="long"`}>${value}</b><small>${detail}</small></div>`,
  )}</div>\n`;
}

const swatch = (color: string, dashed = false) =>
  html`<span class="swatch${dashed && ' dashed'}" style="color:${color}"></span>`;

export function legend(entries: readonly { label: string; color: string; dashed?: boolean }[]): Html {
  return html`<div class="legend">${entries.map(
    ({ label, color, dashed }) => html`<span>${swatch(color, dashed)}${displayName(label)}</span>`,
  )}</div>`;
}

/** Names and values. A pair whose value is null or undefined is left out. */
export function facts(pairs: readonly (readonly [string, Content])[]): Html {
  return html`<dl>${pairs.map(
    ([name, value]) => value !== null && value !== undefined && html`<dt>${name}</dt><dd>${value}</dd>`,
  )}</dl>`;
}

export const code = (text: string): Html => html`<code>${text}</code>`;

export function verdict(passed: boolean, text = passed ? 'passed' : 'failed'): Html {
  return html`<span class="${passed ? 'pass' : 'fail'}">${text}</span>`;
}

const MAX_MESSAGE_LENGTH = 3000;

/** A report is read from every interface, so it names options as the library does, set as code. */
export function messageText(fields: MessageFields): Content {
  return [messageOf(fields)]
    .flat()
    .map((part) =>
      typeof part === 'string' ? shorten(part, MAX_MESSAGE_LENGTH) : code(spell([part]).slice(1, -1)),
    );
}

const MAX_WARNINGS = 30;

/** Nothing when there are none. */
export function warningsBlock(warnings: readonly Warning[]): Content {
  if (warnings.length === 0) return null;
  const items = warnings
    .slice(0, MAX_WARNINGS)
    .map((warning) => html`<li>${messageText(warning)} ${code(warning.code)}</li>`);
  const more = warnings.length - items.length;
  if (more) items.push(html`<li>and ${formatCount(more)} more</li>`);
  return html`<aside class="warnings"><b>${plural(warnings.length, 'warning')}</b><ul>${items}</ul></aside>\n`;
}
