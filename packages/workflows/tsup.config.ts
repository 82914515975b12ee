import { library } from '../../tsup.base';

export default {
  ...library,
  entry: { index: 'src/index.ts', 'count-thread': 'src/evaluate/count-thread.ts' },
  shims: true,
};
