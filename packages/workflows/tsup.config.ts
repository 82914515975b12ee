import { library } from '../../tsup.base';

export default {
  ...library,
  entry: { index: 'src/index.ts', 'side-thread': 'src/thread/entry.ts' },
  shims: true,
};
