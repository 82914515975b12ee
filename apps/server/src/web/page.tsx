import { render } from 'preact';
import { App } from './app';
import { watchLibrary } from './state/library';

// A file dropped beside a zone would otherwise replace the page.
for (const type of ['dragover', 'drop']) {
  addEventListener(type, (event) => event.target instanceof HTMLInputElement || event.preventDefault());
}
render(<App />, document.body.appendChild(document.createElement('div')));
void watchLibrary();
