import { quoteList, type Warning } from '@chronosplit/core/internal';

const looseForm = (id: string) =>
  id
    .normalize('NFKC')
    .toLowerCase()
    .replace(/^(-?)0*(\d+)(\.0+)?$/, '$1$2');

/** Ids are never retyped, so one that is `7` in train and `7.0` or `007` in test would hide its leaks. */
export function similarIds(kind: 'users' | 'sessions', ids: readonly string[] = []): Warning[] {
  // Only unusual spellings are kept, which spares a map of every id.
  const unusual = new Map<string, string>();
  const similar = new Set<string>();
  for (const id of ids) if (looseForm(id) !== id) unusual.set(looseForm(id), id);
  for (const id of unusual.size ? ids : []) {
    const other = unusual.get(looseForm(id)) ?? id;
    if (other !== id) similar.add(id).add(other);
  }
  if (similar.size === 0) return [];
  const message = `The ${kind} ${quoteList([...similar], 4)} differ only in letter case or in how a number is written, and were checked as different ${kind}. If they are the same, spell them alike: a leak between them goes unseen.`;
  return [
    {
      code: kind === 'users' ? 'similar_users' : 'similar_sessions',
      message,
      details: { count: similar.size },
    },
  ];
}
