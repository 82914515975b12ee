import { createHash, createHmac, timingSafeEqual } from 'node:crypto';
import { isIP } from 'node:net';
import type { FastifyRequest } from 'fastify';
import { HttpError } from '../problem';
import type { Settings } from '../settings';

const COOKIE = 'chronosplit_session';

/** Refuses what another web site makes a browser send. */
export function checkSource({ headers, method }: FastifyRequest, { host, allowedHosts }: Settings): void {
  // A site can point a name of its own at this machine, but an IP address is never its own.
  const name = URL.parse(`http://${headers.host}`)?.hostname.replace(/^\[|\]$/g, '') ?? '';
  if (!isIP(name) && !['localhost', host.toLowerCase(), ...allowedHosts].includes(name)) {
    throw new HttpError(
      403,
      'host_not_allowed',
      'The server does not go by this name. Whoever runs it can add the name to CHRONOSPLIT_ALLOWED_HOSTS.',
    );
  }
  const { origin, 'sec-fetch-site': site = 'none', 'sec-fetch-dest': destination } = headers;
  const isLinkFollowed = method === 'GET' && destination === 'document';
  const isOtherOrigin = origin !== undefined && !isOriginOf(origin, headers.host);
  if (isOtherOrigin || !(site === 'none' || site === 'same-origin' || isLinkFollowed)) {
    throw new HttpError(403, 'origin_not_allowed', 'Other web sites may not use this server.');
  }
}

/** A browser leaves its scheme's default port out of `Origin`, and a proxy may put it into `Host`. */
function isOriginOf(origin: string, host = ''): boolean {
  const url = URL.parse(origin);
  return url !== null && url.host === URL.parse(`${url.protocol}//${host}`)?.host;
}

export function checkToken({ headers }: FastifyRequest, { token }: Settings): void {
  if (!token) return;
  const bearer = /^Bearer +(\S+)$/i.exec(headers.authorization ?? '')?.[1] ?? '';
  const cookies = headers.cookie?.split(/; */) ?? [];
  if (isSame(bearer, token) || cookies.some((cookie) => isSame(cookie, sessionOf(token)))) return;
  const detail = bearer
    ? 'That token is wrong.'
    : "Send the server's token as `Authorization: Bearer TOKEN`.";
  throw new HttpError(401, 'unauthorized', detail);
}

/**
 * A link to a report cannot carry a header, so the page trades the token for a cookie. Without a `Path` it
 * goes only to what lies beside `/session`, and so stays below a proxy's prefix.
 */
export function sessionCookie({ headers }: FastifyRequest, token: string): string {
  const secure = headers.origin?.startsWith('https:') ? '; Secure' : '';
  return `${sessionOf(token)}; HttpOnly; SameSite=Lax${secure}`;
}

export const ENDED_SESSION = `${COOKIE}=; HttpOnly; SameSite=Lax; Max-Age=0`;

function sessionOf(token: string): string {
  return `${COOKIE}=${createHmac('sha256', token).update(COOKIE).digest('hex')}`;
}

function isSame(given: string, secret: string): boolean {
  const [a, b] = [given, secret].map((text) => createHash('sha256').update(text).digest());
  return timingSafeEqual(a, b);
}
