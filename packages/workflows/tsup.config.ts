import { library } from '../../tsup.base';

export default {
  ...library,
  entry: { index: 'src/index.ts', 'worker-thread': 'src/thread/entry.ts' },
};
