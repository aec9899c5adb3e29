// Packs the WebAssembly module, installs it outside the checkout, and uses it there. Run "make site" first.
import assert from 'node:assert/strict';
import { execFileSync } from 'node:child_process';
import { cpSync, mkdtempSync, readdirSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, before, test } from 'node:test';
import { root, table } from './npm_support.js';

const folder = mkdtempSync(join(tmpdir(), 'pate-npm-'));
const run = (program, words, cwd = folder) =>
  execFileSync(program, words, { cwd, encoding: 'utf8', stdio: 'pipe' });

before(() => {
  const archive = run('npm', ['run', '--silent', 'pack:wasm'], root).trim();
  cpSync(join(root, 'examples/node'), folder, { recursive: true });
  run('npm', ['install', '--offline', '--no-audit', '--no-fund', join(root, 'build/package', archive)]);
});
after(() => rmSync(folder, { recursive: true }));

test('the example trains a model', () => {
  writeFileSync(join(folder, 'private.csv'), table(0, 3000));
  writeFileSync(join(folder, 'public.csv'), table(3000, 300));
  const output = run(process.execPath, [
    `--import=${join(root, 'tests/entropy/entropy.js')}`,
    'train.js',
    'private.csv',
    'public.csv',
    'label',
    'young,old',
    'out',
  ]);
  assert.match(output, /^ε = 1, δ = 0.00001\./);
  assert.deepEqual(readdirSync(join(folder, 'out')), ['labels.csv', 'privacy.json', 'student.safetensors']);

  const labelsOf = (csv) =>
    csv
      .trim()
      .split('\n')
      .slice(1)
      .map((line) => line.split(',').at(-1));
  const truth = labelsOf(table(3000, 300));
  const labels = labelsOf(readFileSync(join(folder, 'out/labels.csv'), 'utf8'));
  assert.ok(labels.filter((label, row) => label === truth[row]).length > 270);
});

test('the declarations accept the example, and catch a mistake', () => {
  const mistake = `import createPate from 'pate-wasm';
    // @ts-expect-error ε is a number
    (await createPate()).bestGuessRate({ epsilon: 'one' });`;
  writeFileSync(join(folder, 'mistake.js'), mistake);
  const flags =
    '--noEmit --strict --allowJs --checkJs --skipLibCheck --module nodenext --types node --typeRoots';
  const compiler = join(root, 'node_modules/typescript/bin/tsc');
  const types = join(root, 'node_modules/@types');
  assert.equal(run(process.execPath, [compiler, 'train.js', 'mistake.js', ...flags.split(' '), types]), '');
});
