import { join } from 'node:path';
import { defineConfig } from 'vite';
import { cutMnist } from './web/data/cut.ts';

const here = (path: string) => join(import.meta.dirname, path);
const data = here('build/site-data');

export default defineConfig({
  root: 'web',
  base: './',
  appType: 'mpa',
  publicDir: data,
  plugins: [{ name: 'mnist', apply: 'build', buildStart: () => cutMnist(here('.deps/mnist'), data) }],
  resolve: {
    alias: {
      'pate-wasm/pate.wasm?url': here('build/wasm/package/pate.wasm?url'),
      'pate-wasm': here('build/wasm/package/pate.js'),
      'pate-lessons/lessons.wasm?url': here('build/wasm/lessons/lessons.wasm?url'),
      'pate-lessons': here('build/wasm/lessons/lessons.js'),
    },
  },
  worker: { format: 'es' },
  build: { outDir: here('build/site'), emptyOutDir: true, modulePreload: { polyfill: false } },
});
