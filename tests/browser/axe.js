import assert from 'node:assert/strict';
import { AxeBuilder } from '@axe-core/playwright';

/** Fails on any fault that axe finds within `selector`. */
export async function assertAccessible(page, selector = 'html') {
  // The report's frame allows no script, so axe cannot enter it.
  const axe = new AxeBuilder({ page })
    .include(selector)
    .setLegacyMode()
    .options({ iframes: false, resultTypes: ['violations'] });
  const { violations } = await axe.analyze();
  assert.deepEqual(
    violations.map(({ id, nodes }) => `${id}: ${nodes.map(({ html }) => html).join(' ')}`),
    [],
  );
}
