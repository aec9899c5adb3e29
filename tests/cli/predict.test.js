import assert from 'node:assert/strict';
import { existsSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';
import { IMAGES, imageFiles } from './support/arrays.js';
import { assertNear, checkout, Desk, rowsOf } from './support/desk.js';
import { csv, TABLE, tableFiles, tables, without } from './support/samples.js';

const desk = new Desk({ ...tableFiles, ...imageFiles });
const modelOf = (flags) => `${desk.json(`pate run ${flags} --epsilon 8`).release}/student.safetensors`;
const models = {
  gradient: modelOf(`${TABLE} --method gradient`),
  pate: modelOf(`${TABLE} --method pate`),
  images: modelOf(`${IMAGES} --method gradient`),
};
const predicted = (model, file) => desk.run(`pate predict ${model} ${file}`).stdout;

test('predict gives the public rows the labels that were released for them', () => {
  for (const [name, model] of Object.entries(models)) {
    const output = predicted(model, name === 'images' ? 'pool.idx' : 'public.csv');
    assert.match(output, /^row,label,confidence\n(\d+,\w+,[01]\.\d{4}\n)+$/);
    const released = rowsOf(desk.text(model.replace('student.safetensors', 'labels.csv')));
    assert.deepEqual(
      rowsOf(output).map((cells) => cells.slice(0, 2)),
      released,
    );
  }
});

test('predict matches columns by name, reads a pipe, and has --json', () => {
  const expected = predicted(models.gradient, 'test.csv');
  desk.write({
    'turned.csv': csv(tables.test.map((row) => Object.fromEntries(Object.entries(row).reverse()))),
  });
  assert.equal(predicted(models.gradient, 'turned.csv'), expected);
  assert.equal(predicted(models.gradient, '<(cat test.csv)'), expected);
  const { labels } = desk.json(`pate predict ${models.gradient} test.csv`);
  assert.deepEqual(
    labels,
    rowsOf(expected).map(([, label]) => label),
  );
});

test('predict refuses rows that do not fit the model, and a damaged model', () => {
  const model = desk.bytes(models.gradient);
  desk.write({
    'ageless.csv': csv(without(tables.test, 'age')),
    'cut.safetensors': model.subarray(0, -1),
    'long.safetensors': Buffer.concat([model, Buffer.alloc(1)]),
    'later.safetensors': Buffer.from(
      model.toString('latin1').replace('"format":"2', '"format":"9'),
      'latin1',
    ),
    'nan.safetensors': Buffer.from(model).fill(255, model.length - 4),
  });
  desk.refuses(`pate predict ${models.gradient} ageless.csv`, /ageless.csv: there is no column "age"/);
  desk.refuses(`pate predict ${models.gradient} pool.idx`, /pool.idx: mismatched/);
  desk.refuses(`pate predict ${models.images} test.csv`, /test.csv: .*not an IDX or npy/);
  desk.refuses(`pate predict test.csv ${models.gradient}`, /test.csv: this is not a safetensors file/);
  desk.refuses('pate predict cut.safetensors test.csv', /cut.safetensors: .*truncated/);
  desk.refuses('pate predict long.safetensors test.csv', /long.safetensors: more bytes follow/);
  desk.refuses('pate predict later.safetensors test.csv', /format version/);
  desk.refuses('pate predict nan.safetensors test.csv', /nan.safetensors: .*NaN/);
});

test("Python's safetensors and numpy get the same predictions from a released model", () => {
  const installed = join(checkout, '.deps/python/bin/python3');
  const python = `'${existsSync(installed) ? installed : 'python3'}' '${join(checkout, 'examples/predict.py')}'`;
  desk.write({ 'odd.csv': `${tableFiles['test.csv']}P,,900,YES,Oslo,2031-01-01,ill\nP,1,NA,,?,,ill\n` });
  for (const model of [models.gradient, models.pate]) {
    const ours = rowsOf(predicted(model, 'odd.csv'));
    const theirs = rowsOf(desk.run(`${python} ${model} odd.csv`).stdout);
    assert.equal(theirs.length, 302);
    for (const [row, label, confidence] of ours) {
      assertNear(Number(theirs[row][2]), Number(confidence), 3e-4, `row ${row}:`);
      if (confidence > 0.501) assert.equal(theirs[row][1], label);
    }
  }
});
