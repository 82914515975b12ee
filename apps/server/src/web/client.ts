import type { Dataset, Problem, Run } from '../resources';
import { attempt, box, element, quiet } from './dom';

export class Refusal extends Error {
  constructor(readonly problem: Problem) {
    super(problem.detail);
  }
}

/** Paths are relative, so that the page also works below a proxy's prefix. */
export async function call<Answer>(path: string, request?: RequestInit): Promise<Answer> {
  const response = await fetch(path, request);
  if (!response.ok) throw new Refusal(await response.json());
  return response.status === 204 ? (undefined as Answer) : response.json();
}

export function submit(kind: string, options: object, wait = 0): Promise<Run> {
  const headers = { 'content-type': 'application/json' };
  return call(`runs/${kind}?wait=${wait}`, { method: 'POST', headers, body: JSON.stringify(options) });
}

export async function startRun(kind: string, options: object): Promise<void> {
  location.hash = `/runs/${(await submit(kind, options)).id}`;
}

export const refresh = () => dispatchEvent(new HashChangeEvent('hashchange'));

/** `fetch` cannot tell how much it has sent. */
function upload(file: File, onProgress: (fraction: number) => void): Promise<Dataset> {
  return new Promise((resolve, reject) => {
    const request = new XMLHttpRequest();
    request.open('POST', `datasets?name=${encodeURIComponent(file.name)}`);
    request.responseType = 'json';
    request.upload.onprogress = ({ loaded, total }) => onProgress(loaded / total);
    request.onerror = () => reject(new Error('The upload was cut off. Try again.'));
    request.onload = () => {
      const { status, response } = request;
      if (status < 300) resolve(response);
      else reject(new Error(response?.detail ?? `The upload was refused (${status}).`));
    };
    request.send(file);
  });
}

/** The file input covers the zone, so the browser itself takes drops, clicks and keys. */
export function dropZone(
  title: string,
  hint: string,
  use: (datasets: Dataset[]) => unknown,
  multiple = false,
) {
  const outlet = box('outlet');
  const input = element('input', { type: 'file', multiple, title: '' });
  const zone = element('label', { className: 'drop' }, element('strong', {}, title), hint, input);
  input.ondragenter = () => zone.classList.add('over');
  input.ondragleave = input.ondrop = () => zone.classList.remove('over');
  input.onchange = () =>
    attempt(outlet, async () => {
      const files = Array.from(input.files ?? []);
      input.value = '';
      const datasets: Dataset[] = [];
      for (const file of files) {
        const bar = element('progress');
        outlet.replaceChildren(quiet(`Uploading ${file.name}`), bar);
        datasets.push(await upload(file, (fraction) => bar.setAttribute('value', String(fraction))));
      }
      if (datasets.length) await use(datasets);
    });
  return box('stack', zone, outlet);
}
