// The other browser tests fix the noise. Here it is real, and a false alarm has a chance far below 1e-30.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, download, shows, useSite } from './support.js';

const open = useSite({ realNoise: true });

test('two visits draw different noise', async (t) => {
  const model = async () => {
    const page = await open(t);
    const card = page.locator('#table');
    await button(card, 'Use a sample table').click();
    await button(card, 'Train on this table').click();
    await shows(card.getByTestId('guarantee'), /differentially private/);
    return download(page, card, 'student.safetensors');
  };
  assert.ok(!(await model()).equals(await model()));
});
