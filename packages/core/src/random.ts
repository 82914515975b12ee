import seedrandom from 'seedrandom';

/** A private stream of numbers in [0, 1). Equal keys give equal streams, on any machine. */
export function seededRandom(...key: (string | number)[]): () => number {
  return seedrandom.alea(JSON.stringify(key));
}
