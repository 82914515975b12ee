import { execFileSync, spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import { connect, createServer } from 'node:net';
import { expect, onTestFinished, test, vi } from 'vitest';
import { blocks } from '../../../../test/support/docs';
import { scratch } from '../../../../test/support/files';
import { serve, windows } from '../support';
import { hasBrowser, JOURNEY, PROFILES, useBrowser, visit } from './user';

useBrowser();

const TOKEN = 'a-token-for-this-test';
// Debian keeps nginx where only root's PATH looks.
const env = { ...process.env, PATH: `${process.env.PATH}:/usr/sbin` };
const hasTools = !spawnSync('nginx', ['-v'], { env }).error && !spawnSync('openssl', ['version']).error;
if (!hasTools && process.env.CHRONOSPLIT_REQUIRE_BROWSER)
  throw new Error('There is no nginx or openssl on PATH');

async function freePort() {
  const probe = createServer().listen(0, '127.0.0.1');
  await once(probe, 'listening');
  const { port } = probe.address();
  await once(probe.close(), 'close');
  return port;
}

/** nginx on loopback with TLS, serving `upstream` below /splits/ with the manual's own `location` block. */
async function startProxy(upstream) {
  const port = await freePort();
  const [location] = blocks('docs/server.md', 'nginx');
  const temporary = ['client_body', 'proxy', 'fastcgi', 'uwsgi', 'scgi'].map(
    (name) => `${name}_temp_path ${name};`,
  );
  const path = scratch({
    'nginx.conf': `daemon off; master_process off; pid nginx.pid; events {}
      http {
        access_log off; ${temporary.join(' ')}
        server {
          listen 127.0.0.1:${port} ssl; ssl_certificate cert.pem; ssl_certificate_key key.pem;
          ${location.replace('http://127.0.0.1:8420', upstream)}
          location / { return 418; }
        }
      }`,
  });
  const certificate =
    'req -x509 -newkey rsa:2048 -nodes -days 1 -subj /CN=localhost -keyout key.pem -out cert.pem';
  execFileSync('openssl', certificate.split(' '), { cwd: path(), stdio: 'ignore' });
  const nginx = spawn('nginx', ['-p', path(), '-c', 'nginx.conf', '-e', 'stderr'], {
    env,
    stdio: ['ignore', 'ignore', 'inherit'],
  });
  const exited = once(nginx, 'close');
  onTestFinished(async () => {
    nginx.kill('SIGKILL');
    await exited;
  });
  await vi.waitFor(
    async () => {
      const socket = connect(port, '127.0.0.1');
      await once(socket, 'connect');
      socket.destroy();
    },
    { timeout: 60_000 },
  );
  return `https://127.0.0.1:${port}/splits/`;
}

test.skipIf(!hasBrowser || !hasTools)(
  'the page works behind nginx with TLS and a path prefix',
  JOURNEY,
  async () => {
    const url = await startProxy((await serve(['--token', TOKEN])).url);
    const user = await visit(url, PROFILES[0], { ignoreHTTPSErrors: true });
    const { page } = user;
    const strays = [];
    page.on('request', (request) => request.url().startsWith(url) || strays.push(request.url()));
    await user.type('Token', TOKEN);
    await user.start('Sign in');
    expect(await page.context().cookies()).toMatchObject([{ path: '/splits', secure: true, httpOnly: true }]);
    await user.upload({ 'windows.csv': windows(6, 20) });
    await user.follow('Split by time');
    await user.start('Split by time');
    await user.start('Fit the baseline');
    expect(await user.figure('windows')).toBe('35');
    await page.frameLocator('iframe').getByRole('heading', { level: 1 }).waitFor();
    const report = await page.getByRole('link', { name: 'Open in a new tab' }).evaluate(({ href }) => href);

    await user.start('Sign out');
    expect(await page.context().cookies()).toEqual([]);
    await page.goto(report);
    await user.type('Token', TOKEN);
    await user.press('Sign in');
    await page.waitForURL(report);
    expect(strays).toEqual([]);
  },
);
