import assert from 'node:assert/strict';
import { test } from 'node:test';
import { assertAccessible } from './axe.js';
import { button, eventually, shows, slide, useSite } from './support.js';

const open = useSite();

// The chapters are answered in order, and this is the last.
const settled = (page) => page.locator('#costs .figures').waitFor();

const looksDark = (page) =>
  page.evaluate(() => Number(getComputedStyle(document.body).backgroundColor.match(/\d+/)[0]) < 128);

test('settings live in the URL', async (t) => {
  const page = await open(t, { query: '?epsilon=<b>&unknown=1&lead=30' });
  await settled(page);
  await assertAccessible(page);
  assert.ok(!(await looksDark(page)));
  await slide(page.locator('#lab'), 'Teachers', '50');
  await button(page, 'Switch to dark colours').click();
  await button(page, '中文').click();
  await eventually(() => assert.equal(new URL(page.url()).search, '?lang=zh&theme=dark&teachers=50&lead=30'));

  await page.reload();
  assert.equal(
    await page.locator('#lab').getByRole('slider', { name: '教师数' }).getAttribute('aria-valuetext'),
    '50',
  );
  assert.equal(await page.locator('html').getAttribute('lang'), 'zh-Hans');
  assert.ok(await looksDark(page));
});

test('a small phone, set to Chinese and dark', async (t) => {
  const viewport = { width: 320, height: 640 };
  const page = await open(t, { viewport, hasTouch: true, locale: 'zh-CN', colorScheme: 'dark' });
  const width = () => page.evaluate(() => document.documentElement.scrollWidth);
  await settled(page);
  await page.getByRole('switch', { name: '加入噪声' }).tap();
  await shows(page.locator('#clinic').getByRole('status'), /你猜/);
  await assertAccessible(page);
  assert.equal(await width(), viewport.width);
  assert.ok(await looksDark(page));
  await button(page, 'English').tap();
  await shows(page.locator('h1'), /private data/);
  await eventually(async () => assert.equal(await width(), viewport.width));
});

test('a link leads to its chapter', async (t) => {
  const page = await open(t, { query: '#costs' });
  await settled(page);
  await eventually(async () => {
    const { y } = await page.locator('#costs').boundingBox();
    assert.ok(y > 0 && y < 200, `${y}`);
  });
});

test('a failed download says so, and can be tried again', async (t) => {
  const page = await open(t, {
    prepare: (context) => context.route(/\.(wasm|bin)$/, (route) => route.abort()),
  });
  await page.getByTestId('train').click();
  await shows(page.locator('#lab').getByRole('alert'), /A download failed/);
  await shows(page.locator('#clinic').getByRole('alert'), /A download failed/);

  await page.context().unrouteAll();
  await button(page.locator('#clinic'), 'Try again').click();
  await shows(page.locator('#clinic'), /Exposed/);
  await button(page, 'Train fresh teachers').click();
  await shows(page.getByTestId('budget'), /on 0 queries/);
});

test('a browser that cannot compile the core is told what it lacks', async (t) => {
  const refuse = () => (WebAssembly.compile = () => Promise.reject(new WebAssembly.CompileError('SIMD')));
  const page = await open(t, { prepare: (context) => context.addInitScript(refuse) });
  await page.getByTestId('train').click();
  await shows(page.locator('#lab').getByRole('alert'), /needs WebAssembly with SIMD/);
});

test('lack of memory says so', async (t) => {
  const starve = async (route) => {
    const response = await route.fetch();
    const body = `WebAssembly.Memory.prototype.grow = () => { throw new RangeError(); };${await response.text()}`;
    await route.fulfill({ response, body });
  };
  const page = await open(t, { prepare: (context) => context.route(/worker-.*\.js$/, starve) });
  await page.getByTestId('train').click();
  await shows(page.locator('#lab').getByRole('alert'), /ran out of memory/);
});
