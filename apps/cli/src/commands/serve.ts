import { type Command, Option } from 'commander';
import { version } from '../../package.json';
import { list } from '../flags';

const FLAGS = [
  ['--data <dir>', 'the folder for files and catalogue (default: chronosplit-data)'],
  ['--host <address>', 'to listen on; any but loopback needs a token (default: 127.0.0.1)'],
  ['--port <number>', '0 takes a free one (default: 8420)'],
  ['--token <secret>', 'that clients must send; prefer the variable, which `ps` does not show'],
  ['--allowed-hosts <a,b>', 'names by which clients reach the server, besides localhost and IP addresses'],
  ['--workers <number>', 'jobs that run at once (default: 2)'],
  ['--queue <number>', 'jobs that may wait (default: 100)'],
  ['--job-timeout <duration>', 'for one job (default: 1h)'],
  ['--job-memory <size>', "for one job (default: half of the machine's)"],
  ['--max-upload <size>', 'of one file (default: 20GB)'],
  ['--max-decompressed <size>', 'of one gzip file (default: 100GB)'],
  ['--shutdown-grace <duration>', 'left to running work after SIGTERM (default: 8s)'],
  ['--log-level <level>', 'info (default), warn, error or silent'],
];

export function addServe(program: Command): void {
  const command = program
    .command('serve')
    .summary('share data sets, snapshots and evaluations over HTTP')
    .description('Serve a web page and an HTTP API, described at /openapi.json, for the same workflows.');
  for (const [flag, about] of FLAGS) {
    const option = new Option(flag, about);
    command.addOption(option.env(`CHRONOSPLIT_${option.name().toUpperCase().replaceAll('-', '_')}`));
  }
  command.action(async ({ allowedHosts = '', ...flags }) => {
    const { startServer } = await import('@chronosplit/server');
    const server = await startServer({ ...flags, allowedHosts: list(allowedHosts) }, version);
    const stopped = new Promise((stop) => process.once('SIGINT', stop).once('SIGTERM', stop));
    process.stdout.write(`Serving ${server.data} at ${server.url}\n`);
    await stopped;
    await server.close();
  });
}
