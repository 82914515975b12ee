// Shared by the tests and by bench/server.mjs.
import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { createReadStream } from 'node:fs';
import { request } from 'node:http';
import { basename } from 'node:path';
import { Readable } from 'node:stream';
import { buffer } from 'node:stream/consumers';
import { fileURLToPath } from 'node:url';

export const CLI = fileURLToPath(new URL('../../cli/dist/main.js', import.meta.url));

/** Starts the built server on a free loopback port, and gives a client for it. */
export async function startServer(data, flags = [], env = {}) {
  const child = spawn(process.execPath, [CLI, 'serve', '--data', data, '--port', '0', ...flags], {
    env: { ...process.env, ...env },
  });
  let log = '';
  child.stderr.on('data', (text) => {
    log += text;
  });
  const exited = once(child, 'close');
  const [line] = await Promise.race([once(child.stdout, 'data'), exited]);
  const url = /http:\S+/.exec(String(line))?.[0];
  if (!url) throw new Error(`The server did not start: ${log}`);

  /** Unlike `fetch`, this sends any header and any path as given. */
  async function call(method, path, { body, headers = {} } = {}) {
    const isJson = body?.constructor === Object;
    const sent = request(url, {
      method,
      path,
      headers: { ...(isJson && { 'content-type': 'application/json' }), ...headers },
    });
    if (body instanceof Readable) body.pipe(sent);
    else sent.end(isJson ? JSON.stringify(body) : body);
    const [response] = await once(
      sent.on('error', () => {}),
      'response',
    );
    const bytes = await buffer(response);
    const json = /json/.test(response.headers['content-type']) ? JSON.parse(bytes) : undefined;
    return { status: response.statusCode, headers: response.headers, bytes, json };
  }
  async function succeed(...args) {
    const { status, json } = await call(...args);
    if (status >= 300) throw Object.assign(new Error(`${status} ${json.code}: ${json.detail}`), { status });
    return json;
  }
  const upload = (name, body) => succeed('POST', `/datasets?name=${encodeURIComponent(name)}`, { body });
  async function ended(run) {
    for (let turn = 0; turn < 30 && ['queued', 'running'].includes(run.status); turn++) {
      run = await succeed('GET', `/runs/${run.id}?wait=20`);
    }
    return run;
  }
  const submit = (kind, body) => succeed('POST', `/runs/${kind}`, { body });
  return {
    url,
    pid: child.pid,
    log: () => log,
    call,
    get: (path) => succeed('GET', path),
    upload,
    uploadFile: (path) => upload(basename(path), createReadStream(path)),
    submit,
    ended,
    run: async (kind, body) => ended(await submit(kind, body)),
    /** Gives the exit code. */
    async stop(signal = 'SIGKILL') {
      child.kill(signal);
      return (await exited)[0];
    },
  };
}
