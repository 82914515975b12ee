import type { FastifyReply, FastifyRequest } from 'fastify';
import type { Problem } from '../resources';

/** Browsers send `Sec-Fetch-Mode` only over TLS or to localhost, and the other header on every navigation. */
export function isNavigation({ method, headers }: FastifyRequest): boolean {
  const isMarked = headers['sec-fetch-mode'] === 'navigate' || headers['upgrade-insecure-requests'] === '1';
  return method === 'GET' && isMarked && !headers.authorization;
}

/** Someone who followed a link gets the page, which signs them in or explains, and never a problem document. */
export function answerNavigation({ status, detail }: Problem, reply: FastifyReply): void {
  const [path] = reply.request.url.split('?');
  const [, entry, rest] = /^\/((?:runs|datasets)\/[0-9a-f]{32})(?:\/(.*))?$/.exec(path) ?? [];
  if (status !== 401 && !(entry && (status === 404 || status === 409))) {
    reply.code(status).type('text/plain; charset=utf-8').send(detail);
    return;
  }
  // Relative, so that it keeps a proxy's prefix.
  const root = '../'.repeat(Math.max(0, path.split('/').length - 2)) || './';
  const report = status === 401 && rest === 'files/report.html' ? '/report' : '';
  reply.redirect(`${root}#/${entry ?? ''}${report}`, 303);
}
