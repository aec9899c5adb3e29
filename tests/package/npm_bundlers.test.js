// Bundles a program that uses the package, and runs it in a browser. Run "make site" first.
import assert from 'node:assert/strict';
import { cpSync, mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { after, test } from 'node:test';
import { promisify } from 'node:util';
import * as esbuild from 'esbuild';
import * as vite from 'vite';
import webpack from 'webpack';
import { launchChromium, serve } from '../browser/support.js';
import { root } from './npm_support.js';

const folder = mkdtempSync(join(tmpdir(), 'pate-bundle-'));
const at = (...path) => join(folder, ...path);
const browser = await launchChromium();
after(async () => {
  await browser.close();
  rmSync(folder, { recursive: true });
});

cpSync(join(root, 'build/wasm/package'), at('node_modules/pate-wasm'), { recursive: true });
writeFileSync(
  at('main.js'),
  `import createPate from 'pate-wasm';
   createPate().then((pate) => (document.body.textContent = pate.bestGuessRate({ epsilon: 1 }).rate));`,
);
writeFileSync(at('index.html'), '<body><script type="module" src="./main.js"></script>');

const BUNDLERS = {
  async esbuild(out) {
    const { warnings } = await esbuild.build({
      entryPoints: [at('main.js')],
      bundle: true,
      format: 'esm',
      outdir: out,
    });
    assert.deepEqual(warnings, []);
    // It does not follow new URL(..., import.meta.url), so the binary is put beside the bundle.
    cpSync(at('node_modules/pate-wasm/pate.wasm'), join(out, 'pate.wasm'));
    cpSync(at('index.html'), join(out, 'index.html'));
  },
  async webpack(out) {
    const settings = { mode: 'production', performance: false, context: folder, entry: './main.js' };
    const stats = await promisify(webpack)({ ...settings, output: { path: out, publicPath: '' } });
    assert.ok(!stats.hasErrors() && !stats.hasWarnings(), stats.toString());
    cpSync(at('index.html'), join(out, 'index.html'));
  },
  vite: (outDir) =>
    vite.build({ configFile: false, root: folder, base: './', logLevel: 'error', build: { outDir } }),
};

for (const [name, bundle] of Object.entries(BUNDLERS)) {
  test(`the package works in a browser when ${name} bundles it`, async (t) => {
    await bundle(at(name));
    const site = await serve(at(name));
    t.after(site.close);
    const page = await browser.newPage();
    await page.goto(site.url);
    await page.getByText('0.7311').waitFor();
  });
}
