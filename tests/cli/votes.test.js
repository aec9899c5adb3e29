// Votes made by other software, through analyze and label.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { npy, NPY_TYPES, npyOfRows } from './support/arrays.js';
import { assertNear, Desk, rowsOf } from './support/desk.js';
import { countsOf, predictions, range } from './support/samples.js';

const votes = predictions(100, 30, 3);
const counts = countsOf(votes, 3);
const lines = (rows, separator = ',') => rows.map((row) => `${row.join(separator)}\n`).join('');
const desk = new Desk({ 'votes.npy': npyOfRows(votes), 'counts.npy': npyOfRows(counts) });
const VOTES = 'votes.npy --layout predictions --classes 3 --teachers 100';

const analyzing = (layout, classes = 3) =>
  `pate analyze other --layout ${layout} --classes ${classes} --mechanism gaussian --sigma 20`;
function analysisOf(content, ...flags) {
  desk.write({ other: content });
  return desk.json(analyzing(...flags));
}
const expected = analysisOf(npyOfRows(counts), 'counts');

test("analyze gives the guarantee and each paper's two figures, and spends nothing", () => {
  const laplace = desk.json(`pate analyze ${VOTES} --mechanism laplace --scale 20`);
  const moments = range(8).map(
    (at) => (30 * 0.5 * 0.1 ** 2 * (at + 1) * (at + 2) + Math.log(1e5)) / (at + 1),
  );
  assertNear(laplace.paper.data_independent, Math.min(...moments), 1e-6);
  const flags = '--mechanism confident --threshold 85 --sigma1 10 --sigma2 20';
  const confident = desk.json(`pate analyze ${VOTES} ${flags}`);
  assert.ok(confident.paper.expected_answers > 15 && confident.paper.expected_answers < 29);
  for (const { epsilon, paper, unit } of [laplace, expected, confident]) {
    assert.equal(unit, 'teacher');
    assert.ok(epsilon > 0 && epsilon < paper.data_independent, `${epsilon}`);
    assert.ok(paper.data_dependent > 0 && paper.data_dependent <= paper.data_independent);
  }
  assert.match(desk.run(analyzing('counts')).stdout, /Guarantee[^]*data-dependent \(private\)[^]*[Pp]ublish/);
  desk.refuses(`pate analyze ${VOTES} --mechanism gaussian`, /--sigma/);
  assert.equal(desk.spent(), 0);
});

test('npy of every type, byte order and memory order gives one result', () => {
  for (const type of NPY_TYPES) {
    for (const fortran of [false, true]) {
      assert.deepEqual(analysisOf(npyOfRows(votes, type, fortran), 'predictions'), expected, type);
      assert.deepEqual(analysisOf(npyOfRows(counts, type, fortran), 'counts'), expected, type);
    }
  }
});

test('CSV as numpy, pandas and spreadsheets write it gives that result too', () => {
  const names = ['cat', 'dog', 'eel'];
  const indexed = (rows) => [['', ...range(rows[0].length)], ...rows.map((row, at) => [at, ...row])];
  const savetxt = (rows) => rows.map((row) => row.map((value) => value.toExponential(18)));
  for (const [layout, rows] of Object.entries({ counts, predictions: votes })) {
    for (const text of [
      lines(rows),
      lines(rows, ';'),
      lines(rows).replaceAll('\n', ',\n'),
      lines(rows, '\t'),
      lines(indexed(rows)),
      lines(savetxt(rows)),
    ])
      assert.deepEqual(analysisOf(text, layout), expected, text.slice(0, 80));
  }
  assert.deepEqual(
    analysisOf(lines(votes.map((row) => row.map((at) => names[at]))), 'predictions', names),
    expected,
  );
  assert.deepEqual(analysisOf(lines([names, ...counts]), 'counts', names), expected);
});

test('what is not votes is refused by name', () => {
  for (const [content, layout, cause] of [
    [npyOfRows([[0.2, 0.3, 0.5]], '<f4'), 'counts', /row 0: .*not probabilities/],
    [npy([1, 1, 3], [0, 0, 1]), 'predictions', /argmax/],
    [npyOfRows([counts[0], [5, -1, 0]]), 'counts', /row 1: .*negative/],
    [npyOfRows([[NaN, 1, 1]], '<f8'), 'counts', /NaN/],
    [npyOfRows([[Infinity, 1, 1]], '<f8'), 'counts', /not inf/],
    [npyOfRows([[0, 3]]), 'predictions', /"3" is outside the classes/],
    [npyOfRows(votes), 'counts', /30 columns.*3 classes/],
    [npy([0, 3], []), 'counts', /0×3/],
    ['4,1,0\n3,0.5,1.5\n', 'counts', /line 2, column 2: .*not probabilities/],
    ['0,1,2\n3,1,1\n', 'counts', /could be a header or votes/],
    ['1 0 2\n0 1 1\n', 'predictions', /spaces/],
    ['0,l,2\n0,1,1\n', 'predictions', /line 1, column 2: the label "l"/],
    [',1,1\n0,1,1\n', 'predictions', /line 1, column 1: the label ""/],
    ['', 'counts', /empty/],
  ]) {
    desk.write({ other: content });
    desk.refuses(analyzing(layout), new RegExp(`other: .*${cause.source}`));
  }
  desk.refuses(
    'pate analyze votes.npy --classes 3 --mechanism gaussian --sigma 9',
    /--layout counts.*predictions/,
  );
  desk.refuses(`pate label votes.npy ${VOTES} --epsilon 1`, /same votes/);
});

function labelled(flags) {
  const { stdout, stderr } = desk.run(`pate label ${flags} --json`);
  const result = JSON.parse(stdout);
  assert.deepEqual(desk.list(result.release), ['labels.csv', 'privacy.json']);
  assert.ok(desk.json(`pate verify ${result.release}/privacy.json`).recomputed_epsilon <= result.epsilon);
  return {
    ...result,
    stderr,
    labels: rowsOf(desk.text(`${result.release}/labels.csv`)).map(([, label]) => label),
  };
}

// The winner leads by over ten deviations of the noise, so a wrong label has a chance below 1e-20.
test('label answers every row when the budget allows, under the unit of one teacher', () => {
  const { labels, answered, unit, epsilon } = labelled(`${VOTES} --epsilon 12`);
  assert.deepEqual([answered, unit, epsilon], [30, 'teacher', 12]);
  assert.deepEqual(
    labels,
    range(30).map((query) => String(query % 3)),
  );
});

test('label answers in order until the budget ends, and leaves the rest empty', () => {
  const fixed = labelled(`${VOTES} --epsilon 2 --mechanism laplace --scale 4`);
  assert.equal(fixed.answered, 4);
  const chosen = labelled('counts.npy --layout counts --classes 3 --epsilon 1');
  assert.match(chosen.stderr, new RegExp(`can answer ${chosen.answered} of the 30 rows`));
  for (const { labels, answered } of [fixed, chosen])
    assert.deepEqual(
      labels.map(Boolean),
      range(30).map((row) => row < answered),
    );
  desk.refuses(`pate label ${VOTES} --epsilon 0.1 --mechanism gaussian --sigma 1`, /one answer/, 3);
});

// Each vote is over ten deviations from the threshold.
test('the confident mechanism passes over rows that the teachers disagree on', () => {
  desk.write({ 'mixed.csv': '900,0,0\n300,300,300\n0,0,900\n' });
  const flags = '--mechanism confident --threshold 600 --sigma1 20 --sigma2 20 --epsilon 2';
  assert.deepEqual(labelled(`mixed.csv --layout counts --classes 3 ${flags}`).labels, ['0', '', '2']);
});

test('counts are matched to the classes by their header', () => {
  desk.write({ 'named.csv': 'DOG,cat\n900,0\n0,900\n' });
  assert.deepEqual(labelled('named.csv --layout counts --classes cat,dog --epsilon 4').labels, [
    'dog',
    'cat',
  ]);
});
