// Trains a private model on a table, and writes its release.
//   npm install path/to/pate-wasm-0.2.0.tgz
//   node train.js private.csv public.csv LABEL_COLUMN CLASS,CLASS OUT_FOLDER
import { mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import createPate from 'pate-wasm';

/** @param {string} name */
const file = (name) => ({ name, bytes: readFileSync(name) });

const [privatePath, publicPath, label, classes, folder] = process.argv.slice(2);
mkdirSync(folder); // fails if it exists, before any budget is spent

const pate = await createPate();
const { files, guarantee } = pate.run({
  private: file(privatePath),
  public: file(publicPath),
  label,
  classes,
  epsilon: 1,
  onEvent(event) {
    if (event.type === 'warning') console.error(event.text);
  },
});

for (const [name, bytes] of Object.entries(files)) writeFileSync(join(folder, name), bytes);
console.log(`ε = ${guarantee.epsilon}, δ = ${guarantee.delta}. ${guarantee.explanation}`);
