import { library } from '../../tsup.base';

export default {
  ...library,
  entry: { index: 'src/index.ts', internal: 'src/internal.ts', 'worker-thread': 'src/thread/entry.ts' },
};
