// Under the defaults, no more is spent or shown than the holder believes.
import assert from 'node:assert/strict';
import { test } from 'node:test';

import {
  POOL,
  RUN,
  clinicFiles,
  labelledTable,
  open,
  secret,
  table,
  unlabelled,
  visits,
} from './support/clinic.js';
import { Desk } from './support/desk.js';
import { range } from './support/samples.js';

const panel = (rows, letter) => rows.flatMap((row, at) => range(7).map(() => [`${letter}${at}`, ...row]));
const panelFiles = {
  'panel.csv': table('patient_id,age,dose,label', panel(secret.slice(0, 430), 'P')),
  'public.csv': table('patient_id,age,dose', panel(open, 'Q')),
};

test('a number with a comma, an underscore or an apostrophe is refused', () => {
  const desk = new Desk(clinicFiles);
  for (const typed of ['0,5', '0_5', "0'5", '0x5', '5e'])
    desk.refuses(`pate query count private.csv --epsilon "${typed}"`, /--epsilon: .* is not a number/);
  desk.refuses(`${RUN} --teachers 1,0`, /--teachers: .* is not a whole number/);
  assert.equal(desk.spent(), 0);
});

test('a repeated person stops every command that would state a guarantee per row', () => {
  const desk = new Desk(panelFiles);
  const both = /"patient_id" looks like a person's id.*--group-by.*--per-record/;
  desk.refuses(`pate run --private panel.csv ${POOL}`, both);
  desk.refuses(`pate teach --private panel.csv ${POOL} --teachers 20 --out v`, both);
  desk.refuses('pate query count panel.csv --epsilon 1', both);
  desk.refuses(
    'pate survey randomize panel.csv --column label --classes well,ill',
    /one row for each.*--per-record/,
  );
  assert.equal(desk.spent(), 0);
  assert.equal(desk.json(`pate run --private panel.csv ${POOL} --group-by patient_id`).unit, 'person');
  assert.equal(desk.json(`pate run --private panel.csv ${POOL} --per-record`).unit, 'record');
});

test('an id is known by its look too, and a code that many share is none', () => {
  const rows = (cell) =>
    table(
      'ref,age',
      secret.map(([age], at) => [cell(at), age]),
    );
  const desk = new Desk({
    'ids.csv': rows((at) => `K${1000 + (at >> 2)}`),
    'wards.csv': rows((at) => `W${at % 9}`),
  });
  desk.refuses('pate query count ids.csv --epsilon 1', /"ref" looks like a person's id/);
  desk.run('pate query count wards.csv --epsilon 1');
});

test('--group-by on a column of groups stops before spending', () => {
  const desk = new Desk(clinicFiles);
  const mean = 'pate query mean private.csv --column age --bounds 20,90 --group-by label --epsilon 1';
  desk.refuses(mean, /only 2 values.*--by.*--where.*--allow noise/);
  assert.equal(desk.spent(), 0);
  desk.run(`${mean} --allow noise`);
});

test('private rows or people in the public file stop a run', () => {
  const desk = new Desk({
    ...clinicFiles,
    'public.csv': table('age,dose', unlabelled(secret.slice(0, 300))),
  });
  desk.refuses(RUN, /300 of the 300 public rows also stand in the private file.*--allow overlap/);
  assert.equal(desk.spent(), 0);
  desk.run(`${RUN} --allow overlap`);
  desk.write({ ...panelFiles, 'public.csv': table('patient_id,age,dose', panel(open, 'P')) });
  desk.refuses(
    `pate run --private panel.csv ${POOL} --group-by patient_id`,
    /300 of the people.*--allow overlap/,
  );
});

test('tables of few kinds of row share many by chance, and run', () => {
  const coarse = (rows) =>
    rows.map(([age, dose, ...label]) => [Math.round(age / 5), Math.round(dose), ...label]);
  const desk = new Desk({
    'private.csv': labelledTable(coarse(secret)),
    'public.csv': table('age,dose', coarse(open)),
  });
  assert.doesNotMatch(desk.run(RUN).stderr, /Warning/);
});

test('rows that repeat in a cycle are no copy', () => {
  const cycle = (period, count) =>
    range(count).map((at) => [(at * 37) % period, 1, (at * 37) % period > 30 ? 'ill' : 'well']);
  for (const period of [60, 101])
    new Desk({
      'private.csv': labelledTable(cycle(period, 3000)),
      'public.csv': table('age,dose', unlabelled(cycle(period, 300))),
    }).run(RUN);
});

test('a model shows no rare category and no extreme of the file given as public', () => {
  const withTown = (rows) => rows.map((row, at) => [['Leeds', 'York'][at % 2], ...row]);
  const rare = range(4).map((at) => ['Tinyville', at === 0 ? 113.7 : 50, 1, 'ill']);
  const desk = new Desk({
    'private.csv': table('town,age,dose,label', withTown(secret)),
    'public.csv': table('town,age,dose,label', [...withTown(visits(300, 12)), ...rare]),
  });
  assert.match(desk.run(RUN).stderr, /The public file has labels/);
  const model = desk.bytes('pate-out/release/student.safetensors').toString('latin1');
  assert.match(model, /york/);
  assert.doesNotMatch(model, /tinyville|113\.7/);
});

test('--ignore with a name that no file has stops', () => {
  const desk = new Desk({
    ...clinicFiles,
    'wider.csv': table(
      'note,age,dose,label',
      secret.map((row) => ['x', ...row]),
    ),
  });
  desk.refuses(`${RUN} --ignore dosage`, /"dosage", and there is no such column/);
  desk.refuses(`${RUN} --ignore dosage --ignore dose`, /"dosage"/);
  desk.run(`pate run --private wider.csv ${POOL} --ignore note`);
});

test('no message advises taking a class from the data', () => {
  const desk = new Desk({ ...clinicFiles, 'private.csv': labelledTable([...secret, [44, 1, 'rare']]) });
  const { stderr } = desk.run(RUN, 2);
  assert.match(stderr, /Check the spelling.*--other-labels drop/);
  assert.doesNotMatch(stderr, /Add it/);
});

test('votes from records or people in common are not added', () => {
  const withIds = (rows, first) =>
    table(
      'id,age,dose,label',
      rows.map((row, at) => [first + at, ...row]),
    );
  const desk = new Desk({
    ...clinicFiles,
    'grown.csv': labelledTable([...secret, [44, 1, 'well']]),
    'slight.csv': labelledTable([...visits(3000, 14), ...secret.slice(0, 150)]),
    'other.csv': labelledTable(visits(3000, 15)),
    'north.csv': withIds(secret, 0),
    'south.csv': withIds(visits(3000, 15), 2999),
  });
  const teach = (name, more = '') =>
    desk.run(`pate teach --private ${name}.csv ${POOL} --teachers 100 --out ${name} ${more}`);
  for (const name of ['private', 'grown', 'slight', 'other']) teach(name);
  for (const name of ['north', 'south']) teach(name, '--group-by id');
  for (const name of ['grown', 'slight'])
    desk.refuses(`pate run --votes private ${name} ${POOL}`, /would vote twice/);
  desk.refuses(
    'pate label north south --classes well,ill --epsilon 1',
    /1 person of the same id.*--allow overlap/,
  );
  desk.refuses(`pate run --votes private ${POOL} --group-by id`, /not taught with --group-by/);
  desk.refuses(`pate run --votes private ${POOL} --teachers 500`, /come from 100 teachers/);
  assert.equal(desk.spent(), 0);
  desk.run(`pate run --votes private other ${POOL}`);
});

test('predictions with more teachers than queries need confirming', () => {
  const desk = new Desk({ 'votes.csv': `${range(20).fill(1).join()}\n`.repeat(2000) });
  const label = 'pate label votes.csv --layout predictions --classes 2 --epsilon 1';
  desk.refuses(label, /2,000 teachers \(rows\) by 20 queries.*--teachers/);
  desk.refuses(`${label} --teachers 20`, /come from 2,000 teachers/);
  assert.match(desk.run(`${label} --teachers 2000`).stderr, /Read 2,000 teachers/);
});

test('verify knows the sensitivity of each purpose, and that a charge is used', () => {
  const claim = (change) =>
    JSON.stringify({
      ...{ format: 1, epsilon: 0.6, delta: 0, unit: 'record', method: 'pate', private: true },
      charges: [{ purpose: 'noisy votes', noise: 'laplace', scale: 4, sensitivity: 2, count: 1, ...change }],
    });
  const desk = new Desk({ sound: claim({}), half: claim({ sensitivity: 1 }), none: claim({ count: 0 }) });
  desk.run('pate verify sound');
  assert.match(desk.run('pate verify half', 1).stderr, /sensitivity of 1, and that is 2/);
  assert.match(desk.run('pate verify none', 1).stderr, /count of 0/);
});

test('the accuracy is marked as outside the guarantee', () => {
  const { stdout } = new Desk(clinicFiles).run(`${RUN} --test test.csv`);
  assert.match(stdout.replace(/\s+/g, ' '), /Accuracy .* The guarantee does not cover this figure/);
});

test('ids are known by many names, in a file of labels too, and measurements are not taken for them', () => {
  const column = (name, cell) =>
    table(
      `${name},age`,
      secret.map(([age], at) => [cell(at), age]),
    );
  const desk = new Desk({
    ...clinicFiles,
    'x.csv': table('age,dose', unlabelled(secret)),
    'y.csv': table(
      'patient,label',
      secret.map((row, at) => [at >> 2, row[2]]),
    ),
  });
  for (const name of ['studyid', 'PATNO', 'patientnumber', 'subjectkey', 'SEQN', 'Case No']) {
    desk.write({ a: column(name, (at) => at >> 2) });
    desk.refuses('pate query count a --epsilon 1', /looks like a person's id/);
  }
  desk.refuses(`pate run --private x.csv --private-labels y.csv ${POOL}`, /y\.csv: the column "patient"/);
  desk.write({
    pt: column('pt', (at) => (11 + (at % 40) / 10).toFixed(1)),
    child: column('child', (at) => at % 6),
  });
  for (const file of ['pt', 'child']) desk.run(`pate query count ${file} --epsilon 1`);
});

test('--group-by on visits does not protect patients, and on households it does', () => {
  const desk = new Desk({
    a: table(
      'household,patient_id,visit_id',
      range(3000).map((at) => [at >> 4, at >> 3, at >> 1]),
    ),
  });
  desk.refuses(
    'pate query count a --epsilon 1 --group-by visit_id',
    /"patient_id".*several values of "visit_id".*--allow overlap/,
  );
  desk.run('pate query count a --epsilon 1 --group-by household');
});

test('a copy is found by its order where rows were rounded or repeat anyway', () => {
  const coarse = secret.map(([age, dose, label]) => [Math.round(age / 20), Math.round(dose / 4), label]);
  const rounded = secret.slice(0, 300).map(([age, dose]) => [age, Math.round(dose)]);
  const desk = new Desk({ ...clinicFiles, 'public.csv': table('age,dose', rounded) });
  desk.refuses(RUN, /starts with rows of the private one/);
  desk.write({
    'private.csv': labelledTable(coarse),
    'public.csv': table('age,dose', unlabelled(coarse.slice(700, 1000))),
  });
  desk.refuses(RUN, /starts with rows of the private one/);
});

test('votes from another version of a file are not added, whatever its columns or shards', () => {
  const desk = new Desk({
    ...clinicFiles,
    'wider.csv': table(
      'note,age,dose,label',
      [...secret, [44, 1, 'well']].toSorted().map((row) => ['x', ...row]),
    ),
    'rounded.csv': labelledTable(secret.map(([age, dose, label]) => [age, Math.round(dose), label])),
  });
  for (const [name, shard] of [
    ['private', 1],
    ['wider', 1],
    ['rounded', 2],
  ])
    desk.run(`pate teach --private ${name}.csv ${POOL} --teachers 100 --shard ${shard}/2 --out ${name}`);
  for (const name of ['wider', 'rounded'])
    desk.refuses(`pate run --votes private ${name} ${POOL}`, /would vote twice/);
});
