// Playwright drives only its own build of Firefox. Puppeteer drives the one that people have.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import puppeteer from 'puppeteer-core';
import { eventually, findProgram, PATIENCE, serve, SEVEN, stroke } from './support.js';

test('the main flow works in Firefox', async (t) => {
  const site = await serve();
  t.after(site.close);
  const executablePath = findProgram('FIREFOX', ['firefox', 'firefox-esr']);
  const browser = await puppeteer.launch({ browser: 'firefox', executablePath, timeout: PATIENCE });
  t.after(() => browser.close());
  const page = await browser.newPage();
  const faults = [];
  page.on('pageerror', (fault) => faults.push(fault));
  await page.setViewport({ width: 1280, height: 1600 });
  await page.goto(`${site.url}?lang=en`);

  const shows = (selector, pattern) =>
    eventually(async () => assert.match(await page.$eval(selector, (found) => found.textContent), pattern));

  await shows('#clinic', /Exposed/);
  await page.click('[data-testid=train]');
  await shows('[data-testid=student-accuracy]', /^(9[7-9]|100)\.\d%$/);
  await shows('[data-testid=guarantee]', /ε\s=\s1,/);

  await stroke(page.mouse, await (await page.$('#reader [role=application]')).boundingBox(), SEVEN);
  await shows('[data-testid=reading]', /reads 7/);

  await page.click('#table ::-p-text(Use a sample table)');
  await page.locator('#table .primary[aria-disabled=false]').click();
  await shows('#table [data-testid=guarantee]', /differentially private/);
  assert.deepEqual(faults, []);
});
