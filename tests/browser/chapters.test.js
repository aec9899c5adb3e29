import assert from 'node:assert/strict';
import { test } from 'node:test';
import { button, eventually, figure, numberIn, shows, slide, useSite } from './support.js';

const open = useSite();

const lies = (locator, low, high) =>
  eventually(async () => {
    const value = await numberIn(locator);
    assert.ok(value >= low && value <= high, `${value} is not within ${low} to ${high}`);
  });

async function assertCharted(chapter) {
  const canvas = chapter.locator('canvas');
  await canvas.scrollIntoViewIfNeeded();
  const hasInk = (on) => on.getContext('2d').getImageData(0, 0, on.width, on.height).data.some(Boolean);
  await eventually(async () => assert.ok(await canvas.evaluate(hasInk)));
  await chapter.getByText('Show the numbers').click();
  assert.ok((await chapter.getByRole('row').count()) > 5);
}

test('the chapters', async (t) => {
  const page = await open(t);

  await t.test('exact counts expose a patient, and noisy ones do not', async () => {
    const chapter = page.locator('#clinic');
    await shows(chapter.getByRole('status'), /Exposed/);
    await lies(figure(chapter, 'right guesses'), 100, 100);
    await chapter.getByRole('switch').check();
    await shows(chapter.getByRole('status'), /You guess/);
    await lies(figure(chapter, 'any attack'), 62.3, 62.3);
    await lies(figure(chapter, 'right guesses'), 45, 62.3);
  });

  await t.test('the coins decide the answer, and a crowd gives the truth', async () => {
    const chapter = page.locator('#coins');
    await button(chapter, 'No').click();
    await shows(chapter.getByRole('status'), /^(Heads\s+\w+|Tails\s+Tails)[^]*“No”|^Tails\s+Heads[^]*“Yes”/);
    await slide(chapter, 'True share', '70%');
    await slide(chapter, 'Crowd', '100,000');
    await lies(figure(chapter, 'estimate'), 67.5, 72.5);
    await lies(figure(chapter, 'said yes'), 58, 60.5);
    await assertCharted(chapter);
  });

  await t.test('ε bounds a belief, and δ qualifies that', async () => {
    const chapter = page.locator('#band');
    await slide(chapter, 'Privacy loss ε', '1');
    await shows(chapter.getByRole('status'), /between 26.8% and 73.2% sure, whatever/);
    await slide(chapter, 'Slack δ', '0.1');
    await shows(chapter.getByRole('status'), /unless the count falls in a tail/);
    await assertCharted(chapter);
  });

  await t.test('Laplace noise has the scale sensitivity over ε', async () => {
    const chapter = page.locator('#laplace');
    await slide(chapter, 'Sensitivity', '3');
    await lies(figure(chapter, 'scale'), 10, 10);
    await lies(figure(chapter, 'mean size'), 9, 11);
    await assertCharted(chapter);
  });

  await t.test('noisy max errs in a close race', async () => {
    const chapter = page.locator('#noisyMax');
    await slide(chapter, 'Flu’s lead', '50');
    await lies(figure(chapter, 'wrong'), 0, 1);
    await slide(chapter, 'Flu’s lead', '1');
    await lies(figure(chapter, 'wrong'), 40, 60);
  });

  await t.test('many teachers teach a student', async () => {
    const chapter = page.locator('#toyPate');
    await slide(chapter, 'Privacy loss ε', '8');
    await shows(chapter, /σ = 4\.\d+\..*\s+4\. Student.* right on (8[5-9]|9\d)\.\d%/);
    await slide(chapter, 'Teachers', '3');
    await eventually(async () => assert.equal(await chapter.locator('path.teacher').count(), 3));
  });

  await t.test('agreement moves only the data-dependent ε', async () => {
    const chapter = page.locator('#costs');
    await shows(chapter.getByRole('status'), /“ε = 0.25”. One label really costs 0.5, and 1,000 labels/);
    const guarantee = await numberIn(figure(chapter, 'The guarantee'));
    await lies(figure(chapter, 'Data-dependent'), 1, 2);
    await slide(chapter, 'Agreement', '50%');
    await lies(figure(chapter, 'Data-dependent'), guarantee, 500);
    assert.equal(await numberIn(figure(chapter, 'The guarantee')), guarantee);
    await assertCharted(chapter);
  });
});
