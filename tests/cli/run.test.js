// Accuracy floors are far below the usual figures. They catch a run that learns nothing, or mixes up its classes.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { IMAGES, imageFiles } from './support/arrays.js';
import { assertNear, Desk, rowsOf } from './support/desk.js';
import { csv, range, TABLE, tableFiles, tables, without } from './support/samples.js';

const desk = new Desk({ ...tableFiles, ...imageFiles });
const RELEASE = ['labels.csv', 'privacy.json', 'student.safetensors'];

test('a run on a table writes the release and the report, and tells the result as JSON', () => {
  const result = desk.json(`pate run ${TABLE} --test test.csv --epsilon 4 --baseline --out table`);
  assert.deepEqual([result.epsilon, result.delta, result.private, result.unit], [4, 1e-5, true, 'record']);
  assert.ok(result.test_accuracy > 0.8 && result.baseline_accuracy > 0.9, JSON.stringify(result));
  assert.ok(Number.isInteger(result.teachers) && Number.isInteger(result.queries));
  assert.ok(result.seconds.read >= 0 && result.seconds.total >= result.seconds.read);

  assert.deepEqual(desk.list('table'), ['private', 'release']);
  assert.deepEqual(desk.list('table/release'), RELEASE);
  assert.deepEqual(desk.list('table/private'), ['report.html']);
  assert.deepEqual([desk.mode('table/private'), desk.mode('table/private/report.html')], [0o700, 0o600]);
  assert.doesNotMatch(desk.text('table/private/report.html'), /(src|href)="(https?:)?\/\//);

  const labels = desk.text('table/release/labels.csv');
  assert.match(labels, /^row,label\n/);
  assert.deepEqual(
    rowsOf(labels).map(([row]) => Number(row)),
    range(300),
  );
  assert.ok(rowsOf(labels).filter(([row, label]) => tables.public[row].outcome === label).length > 240);

  const { charges, ...stated } = desk.parsed('table/release/privacy.json');
  assert.deepEqual(stated, {
    format: 1,
    epsilon: 4,
    delta: 1e-5,
    unit: 'record',
    method: result.method,
    private: true,
  });
  for (const charge of charges)
    assert.deepEqual(Object.keys(charge), ['purpose', 'noise', 'scale', 'sensitivity', 'count']);
  assertNear(desk.json('pate verify table/release/privacy.json').recomputed_epsilon, 3.96, 0.04);
});

test('the summary goes to standard output, and progress to standard error in plain lines', () => {
  const { stdout, stderr } = desk.run(`pate run ${TABLE} --test test.csv`);
  assert.match(stdout, /Accuracy .*majority class[^]*no protection[^]*ε = 1, δ = 1e-05[^]*pate-out\/release/);
  assert.match(stderr, /Columns left out: "name"[^]*Plan: /);
  assert.doesNotMatch(stdout + stderr, /\r|\[K/);
  assert.equal(desk.json(`pate run ${TABLE}`).release, 'pate-out-2/release');
});

test('on a terminal, progress is a bar', () => {
  assert.match(desk.run(`script -qec 'pate run ${TABLE} --out terminal' /dev/null`).stdout, /\r.\[K.*░+ 0%/);
});

for (const mechanism of [
  'gaussian',
  'gaussian --sigma 10',
  'laplace',
  'laplace --scale 8',
  'confident',
  'confident --threshold 40 --sigma1 15 --sigma2 8',
]) {
  test(`--mechanism ${mechanism} stays within the budget, with one kind of noise`, () => {
    const result = desk.json(
      `pate run ${TABLE} --test test.csv --epsilon 8 --teachers 60 --mechanism ${mechanism}`,
    );
    assert.deepEqual([result.method, result.teachers], ['pate', 60]);
    assert.ok(
      result.epsilon <= 8 && result.queries > 0 && result.test_accuracy > 0.55,
      JSON.stringify(result),
    );
    const file = `${result.release}/privacy.json`;
    assert.ok(desk.json(`pate verify ${file}`).holds);
    const noises = new Set(desk.parsed(file).charges.map((charge) => charge.noise));
    assert.deepEqual([...noises], [mechanism.startsWith('laplace') ? 'laplace' : 'gaussian']);
  });
}

for (const method of ['pate', 'gradient']) {
  test(`--method ${method} learns from images`, () => {
    const line = `pate run ${IMAGES} --test test.idx --test-labels test-y.idx --epsilon 8 --method ${method}`;
    const result = desk.json(line);
    assert.equal(result.method, method);
    assert.ok(result.test_accuracy > 0.6, `${result.test_accuracy}`);
  });

  test(`--method ${method} with --group-by protects the person, and never learns from that column`, () => {
    const { release, unit, test_accuracy } = desk.json(
      `pate run ${TABLE} --group-by name --method ${method}`,
    );
    assert.deepEqual(
      [unit, desk.parsed(`${release}/privacy.json`).unit, test_accuracy],
      ['person', 'person', null],
    );
    const bySmoking = desk.json(
      `pate run ${TABLE} --group-by smokes --allow noise,overlap --ignore weight --method ${method}`,
    ).release;
    assert.match(desk.text(`${release}/student.safetensors`), /smokes.*weight/);
    assert.doesNotMatch(desk.text(`${bySmoking}/student.safetensors`), /smokes|weight\\"/);
  });
}

for (const [name, flags] of Object.entries({
  'teachers on a table': `${TABLE} --method pate`,
  'gradients on a table': `${TABLE} --method gradient`,
  'teachers on images': `${IMAGES} --method pate`,
  'the classic recipe': `${IMAGES} --recipe classic --teachers 5`,
})) {
  test(`a seeded run of ${name} repeats at any thread count`, () => {
    const [one, three] = [1, 3].map(
      (threads) => desk.json(`pate run ${flags} --seed 7 --threads ${threads}`).release,
    );
    for (const file of RELEASE)
      assert.ok(desk.bytes(`${one}/${file}`).equals(desk.bytes(`${three}/${file}`)), file);
  });
}

test('a seeded run says that it is not private, keeps its seed out of the release, and fails to verify', () => {
  assert.match(desk.run(`pate run ${TABLE} --seed 987654321 --out seeded`).stdout, /NOT PRIVATE.*seed/);
  assert.match(desk.run(`pate run ${TABLE} --seed 1 --json`).stderr, /not private/);
  assert.equal(desk.parsed('seeded/release/privacy.json').private, false);
  for (const file of RELEASE) assert.doesNotMatch(desk.text(`seeded/release/${file}`), /987654321/);
  assert.match(desk.run('pate verify seeded/release/privacy.json', 1).stderr, /not private/);
});

test('two runs without a seed draw different noise', () => {
  const real = new Desk(tableFiles, { realNoise: true });
  const model = () =>
    real.bytes(`${real.json(`pate run ${TABLE} --method gradient`).release}/student.safetensors`);
  assert.ok(!model().equals(model()));
});

test('the classic recipe states its true cost, and refuses --epsilon', () => {
  const { stdout } = desk.run(`pate run ${IMAGES} --recipe classic --teachers 5 --out classic`);
  assert.match(
    stdout.replace(/\s+/g, ' '),
    /known as "ε = 0.25", but one label costs 0.5 and all 150 cost 4\d\./,
  );
  const [{ noise, scale, sensitivity, count }, ...others] = desk.parsed(
    'classic/release/privacy.json',
  ).charges;
  assert.deepEqual([noise, scale, sensitivity, count, others], ['laplace', 4, 2, 150, []]);
  assert.match(desk.text('classic/private/report.html'), /data-dependent/i);
  desk.refuses(`pate run ${IMAGES} --recipe classic --epsilon 1`, /takes no --epsilon/);
});

test('--dataset takes a folder laid out as MNIST is, gzipped or not', () => {
  desk.write({
    'set/train-images-idx3-ubyte.gz': gzipSync(imageFiles['x.idx']),
    'set/train-labels-idx1-ubyte': imageFiles['y.idx'],
    'set/t10k-images-idx3-ubyte': imageFiles['test.idx'],
    'set/t10k-labels-idx1-ubyte.gz': gzipSync(imageFiles['test-y.idx']),
  });
  const { stdout, stderr } = desk.run('pate run --dataset set --classes 3 --method gradient');
  assert.match(stdout, /on 10 test rows[^]*90 public rows/);
  assert.match(stderr, /Ledger for /);
});

test('--schema stands in for public rows', () => {
  const schema = {
    age: { range: [20, 80] },
    Weight: { range: [50, 110] },
    smokes: { categories: ['yes', 'no'] },
  };
  desk.write({ 'schema.json': JSON.stringify(schema), 'upside-down.json': '{"age": {"range": [9, 1]}}' });
  const flags = '--private private.csv --label outcome --classes well,ill';
  const result = desk.json(`pate run ${flags} --schema schema.json --test test.csv --epsilon 4`);
  assert.equal(result.method, 'gradient');
  assert.ok(result.test_accuracy > 0.8, `${result.test_accuracy}`);
  desk.refuses(`pate run ${flags} --schema schema.json --method pate`, /teachers need public rows/);
  desk.refuses(
    `pate run ${flags} --schema upside-down.json`,
    /upside-down.json.*"age" must run from low to high/,
  );
});

test('a category that only the private file has never reaches the release', () => {
  desk.write({
    'rare.csv': csv(tables.private.map((row, at) => (at % 3 ? row : { ...row, town: 'Hideaway' }))),
  });
  const { release } = desk.json(`pate run ${TABLE.replace('private.csv', 'rare.csv')}`);
  assert.match(desk.text(`${release}/student.safetensors`), /leeds/);
  for (const file of RELEASE) assert.doesNotMatch(desk.text(`${release}/${file}`), /hideaway/i);
});

test('past a check, it still warns of shared rows, swamped votes, and a column written another way', () => {
  desk.write({ 'shared.csv': csv(without(tables.private.slice(0, 200), 'outcome')) });
  assert.match(
    desk.run(`pate run ${TABLE.replace('public.csv', 'shared.csv')} --allow overlap`).stderr,
    /200 public rows also stand/,
  );
  assert.match(
    desk.run(`pate run ${TABLE} --method pate --epsilon 0.01 --allow noise`).stderr,
    /swamp.*would help/,
  );
  desk.write({ 'coded.csv': csv(tables.private.map((row) => ({ ...row, smokes: row.smokes[0] }))) });
  assert.match(
    desk.run(`pate run ${TABLE.replace('private.csv', 'coded.csv')} --allow lost-column`).stderr,
    /100% of the private rows, "smokes"/,
  );
  desk.refuses(`pate run ${TABLE} --allow all`, /--allow takes noise/);
});

test('a run that cannot go on says why, and spends and writes nothing', () => {
  const lines = tableFiles['private.csv'].split('\n');
  const fresh = new Desk({
    ...tableFiles,
    'copy.csv': tableFiles['private.csv'],
    'short.csv': lines.with(40, 'P,31,70').join('\n'),
    'label.csv': lines.with(9, lines[9].replace(/\w+$/, 'dead')).join('\n'),
    'nameless.csv': lines.with(5, lines[5].replace(/^[^,]+/, '')).join('\n'),
    'earlier/release/labels.csv': 'kept',
  });
  const before = fresh.list();
  const swapped = (from, to) => `pate run ${TABLE.replace(from, to)}`;
  for (const [line, cause] of [
    ['pate run', /--dataset mnist, --private FILE or --votes FILE/],
    [swapped(' --classes well,ill', ''), /--classes.*never read from private data/],
    [swapped('--public public.csv', ''), /--public.*--schema/],
    [swapped('well,ill', 'well,WELL'), /listed twice/],
    [swapped('outcome', 'result'), /private.csv: there is no column "result"/],
    [swapped('private.csv', 'absent.csv'), /absent.csv: No such file/],
    [swapped('private.csv', 'earlier'), /earlier: this is a folder/],
    [swapped('public.csv', './private.csv'), /same file/],
    [swapped('public.csv', 'copy.csv'), /same rows/],
    [swapped('private.csv', 'short.csv'), /short.csv: line 41 has 3 cells/],
    [swapped('private.csv', 'label.csv'), /label.csv: line 10.*"dead".*--other-labels drop/],
    [swapped('private.csv', 'nameless.csv') + ' --group-by name', /line 6.*names no person/],
    [`pate run ${TABLE} --test short.csv`, /short.csv: line 41/],
    [`pate run ${TABLE} --group-by "$UNSET"`, /--group-by: its value is empty/],
    [`pate run ${TABLE} --baseline`, /--baseline needs --test/],
    [`pate run ${TABLE} --queries 301`, /300 rows/],
    [`pate run ${TABLE} --sigma 3`, /--sigma goes with --mechanism gaussian/],
    [`pate run ${TABLE} --method gradient --teachers 5`, /has no teachers/],
    [`pate run ${TABLE} --recipe classic`, /images/],
    [`pate run ${TABLE} --out earlier`, /never overwritten/],
    [`pate run ${TABLE} --out public.csv`, /not a folder/],
  ]) {
    fresh.refuses(line, cause);
  }
  fresh.refuses(`pate run ${TABLE} --mechanism laplace --scale 20 --queries 100`, /Nothing was spent/, 3);
  assert.deepEqual(fresh.list(), before);
  assert.equal(fresh.text('earlier/release/labels.csv'), 'kept');
  assert.match(
    fresh.run(swapped('private.csv', 'label.csv') + ' --other-labels drop').stderr,
    /Left out 1 row /,
  );
});
