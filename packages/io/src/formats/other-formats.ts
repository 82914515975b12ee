import { InputError, type Message, msg, option } from '@chronosplit/core/internal';

export const ARFF_FIX = 'Save it as CSV or Parquet; scipy.io.arff.loadarff reads it.';

/** How files begin that are given as CSV and are none. */
const SIGNATURES: [start: RegExp, what: string, fix: Message][] = [
  [/^(%[^\n]*\n|\s)*@relation\s/i, 'an ARFF file', ARFF_FIX],
  [/^version https:\/\/git-lfs/, 'a Git LFS pointer', 'Fetch the data with `git lfs pull`.'],
  [/^\s*<(!doctype html|html[\s>]|\?xml )/i, 'HTML or XML', 'Download the table itself, or save it as CSV.'],
  [/^PAR1[^ -~]/, 'a Parquet file', msg`Give ${option('inputFormat', 'parquet')}.`],
  [/^ARROW1[^ -~]/, 'an Arrow file', msg`Give ${option('inputFormat', 'arrow')}.`],
  [/^PK[^ -~]{2}/, 'a zip archive or a workbook', msg`Unpack it, or give ${option('inputFormat', 'xlsx')}.`],
  [/^[^ -~]\x8b/, 'compressed with gzip', 'End its name with .gz.'],
  [/^\xd0\xcf[^ -~]\xe0/, 'an xls workbook', 'Save it as xlsx or CSV.'],
];

export function refuseOtherFormats(head: Buffer, file: string): void {
  const text = head.toString('latin1', 0, 1 << 16).replace(/^\xef\xbb\xbf/, '');
  const [, what, fix] = SIGNATURES.find(([start]) => start.test(text)) ?? [];
  if (what && fix) throw new InputError('unknown_format', `This is ${what}, not CSV.`, fix, { file });
}
