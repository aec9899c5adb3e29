import assert from 'node:assert/strict';
import { spawn, spawnSync } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { delimiter, dirname, join, resolve } from 'node:path';
import { after } from 'node:test';
import { fileURLToPath } from 'node:url';

export const checkout = fileURLToPath(new URL('../../..', import.meta.url));
const command = resolve(process.env.PATE ?? join(checkout, 'build/bin/pate'));

const root = fs.realpathSync(fs.mkdtempSync(join(tmpdir(), 'pate-cli-')));
after(() => fs.rmSync(root, { recursive: true }));
fs.mkdirSync(join(root, 'bin'));
fs.symlinkSync(command, join(root, 'bin/pate'));

const FIXED_ENTROPY = join(checkout, 'build/tests/libfixed_entropy.so');
assert.ok(fs.existsSync(FIXED_ENTROPY), 'Run "make test-programs" first.');

/**
 * A user's shell in a new folder that holds `files`, with a state folder of its own. Every command there draws the
 * same noise, unless the test asks for `realNoise` and states its chance of a false alarm.
 */
export class Desk {
  constructor(files = {}, { realNoise = false } = {}) {
    this.folder = fs.mkdtempSync(join(root, 'desk-'));
    const PATH = [join(root, 'bin'), process.env.PATH, join(checkout, '.deps/tools/bin')].join(delimiter);
    this.options = { cwd: this.folder, env: { ...process.env, PATH, XDG_STATE_HOME: this.path('state') } };
    if (!realNoise) this.options.env.LD_PRELOAD = FIXED_ENTROPY;
    this.write(files);
  }

  path = (name) => join(this.folder, name);
  has = (name) => fs.existsSync(this.path(name));
  bytes = (name) => fs.readFileSync(this.path(name));
  text = (name) => this.bytes(name).toString();
  parsed = (name) => JSON.parse(this.text(name));
  list = (name = '.') => fs.readdirSync(this.path(name)).sort();
  mode = (name) => fs.statSync(this.path(name)).mode & 0o777;

  write(files) {
    for (const [name, content] of Object.entries(files)) {
      fs.mkdirSync(dirname(this.path(name)), { recursive: true });
      fs.writeFileSync(this.path(name), content);
    }
  }

  /** Runs a shell line, and asserts its exit status. The time limit is only there to end a hang. */
  run(line, status = 0) {
    const limits = {
      encoding: 'utf8',
      timeout: 300_000,
      maxBuffer: 1 << 28,
      stdio: ['ignore', 'pipe', 'pipe'],
    };
    const result = spawnSync('bash', ['-c', line], { ...this.options, ...limits });
    if (status !== null)
      assert.equal(result.status, status, `${line}\n${result.signal ?? ''}${result.stderr}`);
    return result;
  }

  json(line) {
    return JSON.parse(this.run(`${line} --json`).stdout);
  }

  /** Asserts that the line prints no result, and fails with a message that matches `cause`. */
  refuses(line, cause, status = 2) {
    const { stdout, stderr } = this.run(line, status);
    assert.match(stderr, cause, `${line}\n${stderr}`);
    assert.equal(stdout, '', line);
  }

  /** Starts one command. `ended` gives its status or signal, and its output. */
  start(line) {
    const child = spawn('bash', ['-c', `exec ${line}`], this.options);
    const output = { stdout: '', stderr: '' };
    for (const name in output) child[name].on('data', (chunk) => (output[name] += chunk));
    const ended = once(child, 'close').then(([status, signal]) => ({ status, signal, ...output }));
    const saying = (pattern) =>
      new Promise((found, failed) => {
        child.stderr.on('data', () => pattern.test(output.stderr) && found());
        ended.then(() => failed(new Error(`${line} ended without saying ${pattern}:\n${output.stderr}`)));
      });
    return { child, ended, saying };
  }

  /** The ε in all of the default ledgers. */
  spent() {
    const totals = this.json('pate ledger').ledgers.flatMap((ledger) => ledger.totals);
    return totals.reduce((sum, total) => sum + total.spent.epsilon, 0);
  }
}

export function assertNear(actual, expected, margin, what = '') {
  assert.ok(
    Math.abs(actual - expected) <= margin,
    `${what} ${actual} is not within ${margin} of ${expected}`,
  );
}

/** The rows below the header, for CSV with no quoted cells. */
export const rowsOf = (csv) =>
  csv
    .trimEnd()
    .split('\n')
    .slice(1)
    .map((line) => line.split(','));
