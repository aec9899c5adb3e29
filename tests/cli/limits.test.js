import assert from 'node:assert/strict';
import { test } from 'node:test';
import { gzipSync } from 'node:zlib';
import { idx, npy, npyHeader } from './support/arrays.js';
import { Desk } from './support/desk.js';
import { range, TABLE, tableFiles } from './support/samples.js';

const desk = new Desk({ ...tableFiles, 'votes.csv': '90,0\n0,90\n' });

const READERS = {
  public: `pate run ${TABLE.replace('public.csv', 'big')} --threads 1`,
  private: 'pate query count big --epsilon 1',
  votes: 'pate analyze big --layout predictions --classes 1000 --mechanism gaussian --sigma 9',
  model: 'pate predict big test.csv --threads 1',
  schema: 'pate run --private private.csv --schema big --label outcome --classes well,ill --threads 1',
  ledger: 'pate query count private.csv --epsilon 1 --ledger big',
  guarantee: 'pate verify big',
};

// Running out of memory would give exit status 1.
const refusesIn100MB = (reader, cause) =>
  desk.refuses(`ulimit -d 100000; ${READERS[reader]}`, new RegExp(`big: .*(${cause.source})`));

test('input past a limit is refused in 100 MB', () => {
  const keys = (count) => `{${range(count).map((at) => `"${at}":0`)}}`;
  for (const [reader, content, cause] of [
    ['public', idx([4e9, 4e9, 4e9], []), /too large/],
    ['public', idx([4e6, 28, 28], []), /truncated/],
    ['public', npyHeader([2 ** 62, 4], '<f8'), /too large/],
    ['public', idx([1, 1025, 1], Array(1025).fill(0)), /height.*1024/],
    ['public', `${range(4097)}\n${range(4097)}\n`, /more columns than the limit of 4,096/],
    ['private', `${','.repeat(1e6)}x\n`, /more columns/],
    ['private', `a\n${'x'.repeat(2 ** 20 + 1)}\n`, /line 2 is longer than the limit/],
    ['private', `a,b\n${','.repeat(2 ** 20 - 9)}x\n`.repeat(2), /line 2 has/],
    ['votes', npy([1, 250_000], Array(250_000).fill(0), '|u1'), /queries × classes/],
    ['model', '\x08\0\0\0\0\x01\0\0{}', /larger than the limit/],
    ['schema', '['.repeat(1e6), /nested too deeply/],
    ['schema', keys(400_000), /too many/],
    ['ledger', `{"entries":[${'{},'.repeat(5e6)}{}]}`, /not a ledger/],
  ]) {
    desk.write({ big: content });
    refusesIn100MB(reader, cause);
  }
});

test('a file past the limit on size is refused without being read', () => {
  desk.write({ big: 'a,b\n1,2\n'.repeat(300_000) });
  desk.run('truncate --size 5G big');
  for (const reader of ['public', 'schema', 'guarantee']) refusesIn100MB(reader, /larger than the limit/);
  desk.write({ big: idx([5e6, 28, 28], []) });
  desk.run('truncate --size 3G big');
  refusesIn100MB('public', /truncated/);
});

test('a gzip bomb is refused in 100 MB', () => {
  const bomb = (start, filling) =>
    Buffer.concat([gzipSync(start), ...Array(500).fill(gzipSync(Buffer.alloc(4e6, filling)))]);
  for (const [readers, content] of [
    [['public', 'votes'], bomb(idx([2e6, 1000], []), 0)],
    [['public', 'private'], bomb('a,b\n', '1,2\n')],
    [['schema', 'ledger', 'guarantee'], bomb('{', ' ')],
  ]) {
    desk.write({ big: content });
    for (const reader of readers) refusesIn100MB(reader, /unpacks to over|larger than the limit/);
  }
});

const LABEL = 'pate label votes.csv --layout counts --classes 2';
const ANALYZE = 'pate analyze votes.csv --layout counts --classes 2';
const MEAN = 'pate query mean private.csv --column age';
const SURVEY = 'private.csv --column smokes --classes yes,no';
const NUMERIC_FLAGS = {
  [`pate run ${TABLE}`]: ['--epsilon', '--delta', '--teachers', '--queries', '--threads', '--budget'],
  [`pate run ${TABLE} --mechanism gaussian`]: ['--sigma'],
  [`pate run ${TABLE} --mechanism laplace`]: ['--scale'],
  [`pate run ${TABLE} --mechanism confident`]: ['--threshold', '--sigma1', '--sigma2'],
  [`pate teach ${TABLE} --out votes`]: ['--teachers'],
  'pate plan --classes 2': ['--records'],
  'pate plan --records 9': ['--classes'],
  [LABEL]: ['--epsilon'],
  [`${LABEL} --epsilon 1`]: ['--delta', '--queries', '--teachers'],
  [`${ANALYZE} --mechanism laplace --scale 2`]: ['--delta', '--moments'],
  [`${MEAN} --bounds 0,9`]: ['--epsilon'],
  [`pate survey randomize ${SURVEY}`]: ['--epsilon'],
  [`pate survey estimate ${SURVEY}`]: ['--epsilon'],
  'pate audit mechanisms': ['--epsilon', '--delta', '--trials', '--confidence'],
  'pate audit membership': ['--epsilon', '--members'],
  'pate audit inversion': ['--records', '--runs'],
};

test('every numeric flag refuses NaN, infinity and values out of range, by name', () => {
  for (const [line, flags] of Object.entries(NUMERIC_FLAGS)) {
    for (const flag of flags) {
      for (const bad of ['nan', 'inf', '-1', '0', '1e30', "''"])
        desk.refuses(`${line} ${flag} ${bad}`, new RegExp(flag));
    }
  }
  for (const bad of ['nan', 'inf', '-inf', '1e999', 'x']) {
    desk.refuses(`${MEAN} --epsilon 1 --bounds 0,${bad}`, /--bounds/);
    desk.refuses(`pate run ${TABLE} --pixel-range 0,${bad}`, /--pixel-range/);
    desk.refuses(`pate run ${TABLE} --budget 1,${bad}`, /--budget/);
    desk.refuses(`pate run ${TABLE} --seed=${bad}`, /--seed/);
    desk.refuses(`pate teach ${TABLE} --teachers 2 --out votes --shard 1/${bad}`, /--shard/);
    desk.refuses(`pate plan --records 9 --classes 2 --public-rows=${bad}`, /--public-rows/);
  }
  desk.refuses(`pate run ${TABLE} --teachers 2.5`, /--teachers.*whole number/);
  assert.equal(desk.spent(), 0);
});

test('extreme legal values give finite results', () => {
  desk.write({ 'even.csv': `smokes\n${'yes\nno\n'.repeat(100)}` });
  const finite = (line) => {
    const { stdout, stderr } = desk.run(line);
    assert.doesNotMatch(stdout + stderr, /\b(nan|inf)\b/, line);
  };
  for (const epsilon of ['1e-6', '1e3']) {
    for (const line of [
      `pate run ${TABLE} --test test.csv --method gradient --delta 1e-15 --allow noise`,
      `pate run ${TABLE} --test test.csv --method pate --delta 0.1 --allow noise`,
      `pate run ${TABLE} --test test.csv --mechanism laplace --allow noise`,
      'pate plan --records 50000000 --classes 1000',
      'pate plan --records 1 --classes 2',
      `${LABEL} --allow noise`,
      `${LABEL} --mechanism confident --allow noise`,
      `${MEAN} --bounds -1e100,1e100`,
      `pate survey randomize ${SURVEY}`,
      `pate survey estimate ${SURVEY.replace('private.csv', 'even.csv')}`,
    ]) {
      finite(`${line} --epsilon ${epsilon}`);
    }
  }
  for (const noise of ['1e-3', '1e15']) {
    for (const flag of [
      'laplace --scale',
      'gaussian --sigma',
      'confident --threshold 1e15 --sigma1 1e-3 --sigma2',
    ])
      finite(`${ANALYZE} --mechanism ${flag} ${noise}`);
  }
  for (const flag of ['laplace --scale', 'gaussian --sigma'])
    finite(`${LABEL} --epsilon 1 --mechanism ${flag} 1e15`);
});
