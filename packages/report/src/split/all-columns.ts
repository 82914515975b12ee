import type { Html } from '../kit/html';
import { note } from '../kit/page';

/** Someone who ignores a private column may think that it is gone from the files that they share. */
export const allColumnsNote = (): Html =>
  note(
    'Ignored columns are still in the files of this split, and so in any download of them. Ignoring a column only keeps it out of the features. To keep it private, remove it from the input.',
  );
