// The archive and the Debian package of `make package`, used from outside the checkout.
import assert from 'node:assert/strict';
import { execFileSync, spawn } from 'node:child_process';
import { once } from 'node:events';
import * as fs from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { fileURLToPath } from 'node:url';

const checkout = fileURLToPath(new URL('../..', import.meta.url));
const folder = fs.mkdtempSync(join(tmpdir(), 'pate-package-'));
after(() => fs.rmSync(folder, { recursive: true }));

const run = (program, ...words) => execFileSync(program, words, { cwd: folder, encoding: 'utf8', stdio: 'pipe' });
const built = (ending) => {
  const packages = join(checkout, 'build/package');
  return join(packages, fs.readdirSync(packages).find((name) => name.endsWith(ending)));
};

fs.mkdirSync(join(folder, 'archive'));
run('tar', '-xzf', built('.tar.gz'), '--strip-components=1', '-C', 'archive');
run('dpkg-deb', '--extract', built('.deb'), 'deb');

for (const prefix of ['archive', 'deb/usr']) {
  test(`${prefix}: the command learns MNIST with its own library and data`, () => {
    const pate = join(folder, prefix, 'bin/pate');
    const result = JSON.parse(run(pate, 'run', '--dataset', 'mnist', '--seed', '1', '--json'));
    assert.ok(result.test_accuracy > 0.97, `accuracy ${result.test_accuracy}`);
    assert.ok(!run('ldd', pate).includes(checkout));
  });
}

test('the manual page covers every command, and those within them', () => {
  const manual = fs.readFileSync(join(folder, 'archive/share/man/man1/pate.1'), 'utf8');
  for (const name of ['run', 'serve', 'query mean', 'audit inversion']) assert.ok(manual.includes(`.SS pate ${name}\n`), name);
});

test('pate serve gives the page, and refuses a port in use', async (t) => {
  const pate = join(folder, 'archive/bin/pate');
  const server = spawn(pate, ['serve'], { stdio: ['ignore', 'pipe', 'ignore'] });
  t.after(() => server.kill());
  const address = new URL(String((await once(server.stdout, 'data'))[0]).trim());
  assert.equal(address.hostname, '127.0.0.1');
  assert.match(await (await fetch(address)).text(), /<title>.*pate/i);

  const module = fs.readdirSync(join(folder, 'archive/share/pate/site/assets')).find((name) => name.endsWith('.wasm'));
  const response = await fetch(new URL(`assets/${module}`, address));
  assert.equal(response.headers.get('content-type'), 'application/wasm');
  await response.arrayBuffer();
  assert.throws(() => run(pate, 'serve', '--port', address.port), { status: 2, stderr: /in use/ });
});

test('the CMake example builds on find_package(pate)', () => {
  fs.cpSync(join(checkout, 'examples/cmake'), join(folder, 'example'), { recursive: true });
  run('cmake', '-G', 'Ninja', '-S', 'example', '-B', 'example/build', `-DCMAKE_PREFIX_PATH=${join(folder, 'archive')}`);
  run('cmake', '--build', 'example/build');
  assert.match(run('example/build/label_votes'), /^label 0\nlabel 2\nlabel 1\n.*at most 73\.11%/);
});
