// Guards the headline. The runs are seeded, so this measures nothing: docs/performance.md has the medians.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Desk } from './support/desk.js';

test('MNIST at ε = 0.1 is learned by teachers, to over 99%', () => {
  const desk = new Desk();
  const runs = [1, 2, 3].map((seed) => desk.json(`pate run --dataset mnist --epsilon 0.1 --seed ${seed}`));
  for (const run of runs) assert.deepEqual([run.method, run.epsilon], ['pate', 0.1]);
  const [, median] = runs.map((run) => run.test_accuracy).sort();
  assert.ok(median >= 0.992, `${median}`);
});
