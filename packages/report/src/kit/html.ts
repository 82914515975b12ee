/** Markup that is safe to put in a page. Only `html` makes it. */
class Html {
  constructor(private readonly markup: string) {}

  toString(): string {
    return this.markup;
  }
}

export type { Html };

/** Strings are always text. Null, undefined and false are nothing. */
export type Content = Html | string | number | false | null | undefined | readonly Content[];

/** Escapes every interpolated string. Put quotes around an interpolated attribute value. */
export function html(markup: TemplateStringsArray, ...values: Content[]): Html {
  let joined = markup[0];
  for (let i = 0; i < values.length; i++) joined += render(values[i]) + markup[i + 1];
  return new Html(joined);
}

function render(content: Content): string {
  if (content instanceof Html) return content.toString();
  if (Array.isArray(content)) return content.map(render).join('');
  if (content === null || content === undefined || content === false) return '';
  return String(content).replace(/[&<>"']/g, (character) => `&#${character.charCodeAt(0)};`);
}

/** The lines of text that a reader sees in some content. */
export function textLines(content: Content): string[] {
  return render(content)
    .split(/<(?:br|small)>/)
    .map((line) =>
      line.replace(/<[^>]*>/g, '').replace(/&#(\d+);/g, (_, code) => String.fromCharCode(Number(code))),
    );
}
