import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { idx, IMAGES, imageFiles, npy, npyOfRows, pictures } from './support/arrays.js';
import { Desk } from './support/desk.js';
import { csv, SIDE, tables } from './support/samples.js';

const SEEDED = '--method gradient --seed 1 --threads 1 --out out';

function modelFrom(files, flags = '') {
  const desk = new Desk({ ...imageFiles, ...files });
  desk.run(`pate run ${IMAGES} ${SEEDED} ${flags}`);
  return desk.bytes('out/release/student.safetensors');
}
const expected = modelFrom({});
const unitFloats = ({ shape, pixels }) =>
  npy(
    shape,
    pixels.map((level) => level / 255),
    '<f4',
  );
const { labels } = pictures.private;

for (const [way, save] of Object.entries({
  'gzipped IDX': ({ shape, pixels }) => gzipSync(idx(shape, pixels)),
  'npy floats from 0 to 1': unitFloats,
  'big-endian npy in Fortran order': ({ shape, pixels }) => npy(shape, pixels, '>i2', true),
  'flat npy rows': ({ shape, pixels }) => npy([shape[0], SIDE * SIDE], pixels, '|u1'),
  'npy with a channel first': ({ shape, pixels }) => npy([shape[0], 1, SIDE, SIDE], pixels, '|u1'),
})) {
  test(`images as ${way} give the same seeded model`, () => {
    assert.ok(
      modelFrom({ 'x.idx': save(pictures.private), 'pool.idx': save(pictures.public) }).equals(expected),
    );
  });
}

test('labels may be npy or CSV', () => {
  for (const file of [npy([900, 1], labels, '<f8'), csv(labels.map((label) => ({ label })))])
    assert.ok(modelFrom({ 'y.idx': file }).equals(expected));
});

test('the range of private pixels is never taken from the private file', () => {
  const files = { 'x.idx': unitFloats(pictures.private) };
  new Desk({ ...imageFiles, ...files }).refuses(`pate run ${IMAGES}`, /x.idx: .*--pixel-range 0,1/);
  assert.ok(modelFrom(files, '--pixel-range 0,1').equals(expected));
});

test('a truncated, mismatched or oversized file is refused by name', () => {
  const whole = imageFiles['x.idx'];
  const desk = new Desk();
  for (const [name, content, cause] of [
    ['x.idx', whole.subarray(0, -1), /truncated/],
    ['x.idx', whole.subarray(0, 10), /truncated/],
    ['x.idx', gzipSync(whole).subarray(0, -5), /truncated/],
    ['x.idx', gzipSync(whole).fill(7, 5000, 5100), /damaged|oversized/],
    ['x.idx', Buffer.concat([whole, Buffer.alloc(1)]), /oversized/],
    ['x.idx', '', /empty/],
    ['x.idx', 'pixels\n', /not an IDX or npy file/],
    ['x.idx', idx([900, 9, 16], pictures.private.pixels), /mismatched shape.*12×12.*900×9×16/],
    ['y.idx', idx([899], labels.slice(1)), /has 899 labels/],
    ['y.idx', idx([900], labels.with(7, 3)), /row 7: .*"3" is outside the classes/],
    ['y.idx', whole, /one label a row/],
    ['pool.idx', idx([0, SIDE, SIDE], []), /no rows/],
    ['pool.idx', npy([1, 2, 2], [0, 1, NaN, 0], '<f4'), /nan/],
    [
      'pool.idx',
      Buffer.from(npy([1], [0]).toString('latin1').replace("<i8'", "|O' "), 'latin1'),
      /Python objects/,
    ],
  ]) {
    desk.write({ ...imageFiles, [name]: content });
    desk.refuses(`pate run ${IMAGES}`, new RegExp(`${name}.*(${cause.source})`));
  }
  assert.equal(desk.spent(), 0);
});

test('an array of numbers is a table, whose columns must match and can be ignored', () => {
  const numbers = (rows, first = []) =>
    npyOfRows(
      rows.map((row) => [...first, row.age, row.weight, 7]),
      '<f8',
    );
  const desk = new Desk({
    'x.npy': numbers(tables.private),
    'y.npy': npy(
      [1500],
      tables.private.map((row) => Number(row.outcome === 'ill')),
    ),
    'pool.npy': numbers(tables.public),
    'wider.npy': numbers(tables.private, [0]),
  });
  const flags = '--private-labels y.npy --public pool.npy --classes well,ill';
  const { test_accuracy } = desk.json(
    `pate run --private x.npy ${flags} --test x.npy --test-labels y.npy ${SEEDED}`,
  );
  assert.ok(test_accuracy > 0.75, `${test_accuracy}`);
  desk.refuses(`pate run --private wider.npy ${flags}`, /wider.npy: mismatched shape.*3 columns/);
  desk.refuses(
    'pate predict out/release/student.safetensors wider.npy',
    /wider.npy: mismatched shape.*3 columns/,
  );
  desk.run(`pate run --private x.npy ${flags} --ignore 1 --out fewer`);
  assert.match(desk.text('out/release/student.safetensors'), /name\\":\\"1/);
  assert.doesNotMatch(desk.text('fewer/release/student.safetensors'), /name\\":\\"1/);
});
