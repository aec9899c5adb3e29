// Serves the built site and drives it in the machine's own browsers.
import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { delimiter, join } from 'node:path';
import { after, before } from 'node:test';
import { setTimeout as sleep } from 'node:timers/promises';
import { chromium } from 'playwright-core';
import { preview } from 'vite';

export const root = join(import.meta.dirname, '../..');

/** Long enough for a busy machine. Only a failing test waits this long. */
export const PATIENCE = 90_000;

/** The program that the environment variable names, or else the first of `names` on the PATH. */
export function findProgram(variable, names) {
  const candidates = names.flatMap((name) =>
    process.env.PATH.split(delimiter).map((folder) => join(folder, name)),
  );
  const found = process.env[variable] ?? candidates.find((path) => existsSync(path));
  if (!found) throw new Error(`Install ${names[0]}, or set ${variable} to its path.`);
  return found;
}

/** Makes the page's workers draw the same noise every time, so that no test of it fails by chance. */
const fixedNoise = (folder) => ({
  name: 'fixed-noise',
  configurePreviewServer: ({ middlewares }) =>
    void middlewares.use((request, response, next) => {
      const [worker] = request.url.match(/assets\/worker-[\w-]+\.js$/) ?? [];
      if (!worker) return next();
      response.setHeader('content-type', 'text/javascript');
      response.end(
        [join(root, 'tests/entropy/entropy.js'), join(folder, worker)]
          .map((path) => readFileSync(path))
          .join(''),
      );
    }),
});

/** A plain static host: under a sub-path, and with no special headers. */
export async function serve(folder = join(root, 'build/site'), { realNoise = false } = {}) {
  if (!existsSync(folder)) throw new Error('Run "make site" first.');
  const server = await preview({
    configFile: false,
    appType: 'mpa',
    plugins: realNoise ? [] : [fixedNoise(folder)],
    base: '/some/folder/',
    logLevel: 'silent',
    build: { outDir: folder },
    preview: { host: '127.0.0.1', port: 0, cors: false },
  });
  return { url: server.resolvedUrls.local[0], close: () => server.close() };
}

export const launchChromium = () =>
  chromium.launch({
    executablePath: findProgram('CHROMIUM', ['chromium', 'chromium-browser', 'google-chrome']),
  });

export const button = (scope, name) => scope.getByRole('button', { name, exact: true });

/** The first number in an element's text. */
export async function numberIn(locator) {
  const [digits] = (await locator.textContent()).match(/−?\d[\d,]*(\.\d+)?/);
  return Number(digits.replace('−', '-').replaceAll(',', ''));
}

/** The large number above this caption. */
export const figure = (scope, caption) => scope.locator('.figures div', { hasText: caption }).locator('dd');

export async function download(page, scope, name) {
  const [file] = await Promise.all([
    page.waitForEvent('download'),
    scope.getByRole('link', { name }).click(),
  ]);
  return readFileSync(await file.path());
}

/** One stroke through points that are given as shares of the box. Both browser drivers have such a mouse. */
export async function stroke(mouse, box, points) {
  for (const [index, [x, y]] of points.entries()) {
    await mouse.move(box.x + x * box.width, box.y + y * box.height, { steps: 2 });
    if (index === 0) await mouse.down();
  }
  await mouse.up();
}

export const SEVEN = [
  [0.25, 0.22],
  [0.72, 0.22],
  [0.45, 0.85],
];

export async function draw(page, scope, points) {
  const pad = scope.getByRole('application');
  await pad.hover();
  await stroke(page.mouse, await pad.boundingBox(), points);
}

/** Moves a slider to the step that shows as `shown`. */
export async function slide(scope, name, shown) {
  const slider = scope.getByRole('slider', { name });
  for (let step = Number(await slider.getAttribute('max')); step >= 0; step--) {
    await slider.fill(String(step));
    if ((await slider.getAttribute('aria-valuetext')) === shown) return;
  }
  throw new Error(`${name} has no step ${shown}`);
}

/** Repeats `check` until it stops throwing. */
export async function eventually(check) {
  for (const end = Date.now() + PATIENCE; ; await sleep(40)) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > end) throw error;
    }
  }
}

export const shows = (locator, pattern) =>
  eventually(async () => assert.match(await locator.innerText(), pattern));

/**
 * One server and one Chromium for a test file. Returns a function that opens the page for a test, and fails that
 * test if the page throws or asks for anything but the site's own files.
 */
export function useSite(noise) {
  let site, browser;
  before(async () => ([site, browser] = await Promise.all([serve(undefined, noise), launchChromium()])));
  after(() => Promise.all([browser?.close(), site?.close()]));

  return async (test, { query = '', prepare, ...options } = {}) => {
    const context = await browser.newContext({ locale: 'en', reducedMotion: 'reduce', ...options });
    context.setDefaultTimeout(PATIENCE);
    const faults = [];
    context.on('weberror', (fault) => faults.push(fault.error()));
    context.on('request', (request) => {
      if (!isSiteFile(site, request)) faults.push(`${request.method()} ${request.url()}`);
    });
    test.after(async () => {
      await context.close();
      assert.deepEqual(faults, []);
    });
    await prepare?.(context);
    const page = await context.newPage();
    page.on('websocket', (socket) => faults.push(socket.url()));
    await page.goto(site.url + query);
    return page;
  };
}

// A plain GET of a file that was built has no room for anything from the visitor.
function isSiteFile(site, request) {
  const url = request.url();
  if (url.startsWith('blob:')) return true;
  if (request.method() !== 'GET' || !url.startsWith(site.url)) return false;
  const path = url.slice(site.url.length);
  return existsSync(join(root, 'build/site', request.isNavigationRequest() ? path.split(/[?#]/)[0] : path));
}
