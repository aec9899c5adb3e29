// Margins are over six deviations, so a false alarm has a chance below 2e-9. They catch an error of 0.05 in
// the chance of telling the truth.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertNear, Desk, rowsOf } from './support/desk.js';
import { csv, range } from './support/samples.js';

const COUNT = 20_000;
const answers = range(COUNT).map((row) => ({
  name: `P${row}`,
  smokes: row % 5 ? ' No' : 'YES',
  pet: ['cat', 'cat', 'dog', 'eel'][row % 4],
}));
const desk = new Desk({ 'answers.csv': csv(answers) }, { realNoise: true });

function truthRate(file, column) {
  const isTrue = ([answer], row) => answer === answers[row][column].trim().toLowerCase();
  return rowsOf(desk.text(file)).filter(isTrue).length / COUNT;
}

test('two classes get the two coins, and the output holds that column and its ε alone, in one spelling', () => {
  const flags = '--column smokes --classes yes,no';
  desk.run(`pate survey randomize answers.csv ${flags} > coins.csv`);
  assert.match(desk.text('coins.csv'), /^smokes,randomized_at_epsilon\n((yes|no),1\.0986\d+\n){20000}$/);
  assertNear(truthRate('coins.csv', 'smokes'), 0.75, 0.02);

  const { epsilon, shares } = desk.json(`pate survey estimate coins.csv ${flags}`);
  assertNear(epsilon, Math.log(3), 1e-9);
  assertNear(shares.yes.estimate, 0.2, 0.04);
  assertNear(shares.yes.high - shares.yes.low, 0.0265, 0.004);
  const [{ unit, spent }, ...others] = desk.json('pate ledger answers.csv').totals;
  assert.deepEqual([unit, spent.epsilon, others, desk.spent()], ['respondent', epsilon, [], epsilon]);
});

test('any ε and any number of classes work', () => {
  const flags = '--column pet --classes cat,dog,eel,fox --epsilon 2';
  desk.run(`pate survey randomize answers.csv ${flags} > pets.csv`);
  assertNear(truthRate('pets.csv', 'pet'), Math.exp(2) / (Math.exp(2) + 3), 0.02);
  const { shares } = desk.json(`pate survey estimate pets.csv ${flags}`);
  for (const [pet, share] of Object.entries({ cat: 0.5, dog: 0.25, eel: 0.25, fox: 0 }))
    assertNear(shares[pet].estimate, share, 0.035, pet);
});

test('an answer outside the classes stops it before anything is printed or spent', () => {
  const before = desk.spent();
  desk.refuses('pate survey randomize answers.csv --column pet --classes cat,dog', /line 5.*"eel"/);
  assert.equal(desk.spent(), before);
});
