import { call, Refusal, refresh } from './client';
import { datasetView } from './dataset-view';
import { attempt, box, type Child, card, element, link, notice } from './dom';
import { homeView } from './home-view';
import { compareView } from './run-parts';
import { runView } from './run-view';

type View = (ids: string[], leaving: AbortSignal) => Promise<Child[]>;
const VIEWS = new Map<string, View>([
  ['datasets', datasetView],
  ['runs', runView],
  ['compare', compareView],
]);

let current = new AbortController();

async function show(): Promise<void> {
  current.abort();
  current = new AbortController();
  const { signal } = current;
  const [, name, ...ids] = location.hash.split('/');
  const view: View = VIEWS.get(name) ?? homeView;
  const children = await view(ids.map(encodeURIComponent), signal).catch((error: Error) =>
    error instanceof Refusal && error.problem.status === 401
      ? [signIn()]
      : [notice('bad', error.message), link('#/', 'Back to the start')],
  );
  if (signal.aborted) return;
  document.querySelector('main')?.replaceChildren(box('stack', ...children));
  scrollTo(0, 0);
}

function signIn(): HTMLElement {
  const outlet = box('outlet');
  const token = element('input', { type: 'password', ariaLabel: 'Token', required: true, size: 40 });
  const form = element(
    'form',
    { className: 'row' },
    token,
    element('button', { className: 'primary' }, 'Sign in'),
  );
  form.onsubmit = (event) => {
    event.preventDefault();
    const headers = { authorization: `Bearer ${token.value.trim()}` };
    void attempt(outlet, () => call('session', { method: 'POST', headers }).then(refresh));
  };
  return card('This server needs its token', form, outlet);
}

addEventListener('hashchange', show);
// A file dropped beside a zone would otherwise replace the page.
for (const type of ['dragover', 'drop']) {
  addEventListener(type, (event) => event.target instanceof HTMLInputElement || event.preventDefault());
}
void show();
