import {
  indexAll,
  isMissingValue,
  MISSING,
  orderClasses,
  parseDecimal,
  quoteList,
  recode,
  type TextColumn,
  type Warning,
} from '@chronosplit/core/internal';

const isNumber = (text: string) => Number.isFinite(parseDecimal(text));
const isBoolean = (text: string) => /^(true|false)$/i.test(text);
/** Postgres' `\N` is not among these: only a text file has it, and its reader has dealt with it. */
const isMissingMark = (text: string) =>
  (isMissingValue(text) && !text.includes('\\')) || /^(None|<NA>|#NA)$/.test(text);

export interface TargetText extends TextColumn {
  kind: 'number' | 'boolean' | 'text';
}

/** A copy with only the values that occur. Among numbers or booleans, marks such as `NA` become missing. */
export function presentValues({ codes, values }: TextColumn): TargetText {
  const occurs = new Uint8Array(values.length);
  for (let row = 0; row < codes.length; row++) if (codes[row] !== MISSING) occurs[codes[row]] = 1;
  const used = values.filter((_, code) => occurs[code]);
  const unmarked = used.filter((value) => !isMissingMark(value));
  const kind = unmarked.every(isNumber) ? 'number' : unmarked.every(isBoolean) ? 'boolean' : 'text';
  const kept = kind === 'text' ? used : unmarked;
  const codeOf = kept.length === values.length ? undefined : indexAll(values, kept);
  return { kind, values: kept, codes: codeOf ? recode(codes.slice(), codeOf) : codes.slice() };
}

/** What the spellings of one class have in common. `007` and `7`, or `1.1` and `1.10`, may be two codes. */
const CLASS_KEY = {
  number: (text: string) => text.replace(/^\+?(-?\d+)(\.0*)?$/, '$1'),
  boolean: (text: string) => text.toLowerCase(),
  text: (text: string) => text,
};

/** Recodes the column, in place, to its classes in class order. */
export function toClasses({ kind, codes, values }: TargetText): { classes: TextColumn; warnings: Warning[] } {
  const keys = values.map(CLASS_KEY[kind]);
  const ordered = orderClasses(new Set(keys));
  const classOf = indexAll(keys, ordered);
  const labels = ordered.map(() => '');
  for (let i = 0; i < values.length; i++) labels[classOf[i]] ||= values[i];

  const respelled = values.filter((value, i) => value !== labels[classOf[i]]);
  const sameValue = (a: number, b: number) => Number(labels[a]) === Number(labels[b]);
  const equalValued =
    kind === 'number' ? labels.filter((_, i) => sameValue(i, i - 1) || sameValue(i, i + 1)) : [];
  const warnings = [
    ...labelWarning('merged_classes', respelled, 'Other spellings of a class were counted with it'),
    ...labelWarning(
      'equal_valued_classes',
      equalValued,
      'Classes were kept apart although they are equal as numbers, so pandas may split this file differently',
    ),
    ...labelWarning(
      'missing_mark_as_class',
      labels.filter(isMissingMark),
      'Only an empty cell is missing in a text target, so these count as classes',
    ),
  ];
  return { classes: { values: labels, codes: recode(codes, classOf) }, warnings };
}

/** A warning about some classes, or none if there are none. */
export function labelWarning(code: string, classes: string[], what: string): Warning[] {
  if (classes.length === 0) return [];
  const details = { count: classes.length, classes: classes.slice(0, 100) };
  return [{ code, message: `${what}: ${quoteList(classes)}.`, details }];
}
