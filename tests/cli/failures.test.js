// Kills, full disks and races: no half-written release, and no result without its charge.
import assert from 'node:assert/strict';
import { test } from 'node:test';
import { IMAGES, imageFiles } from './support/arrays.js';
import { Desk } from './support/desk.js';
import { range, TABLE, tableFiles } from './support/samples.js';

const RUN = `pate run ${TABLE} --method gradient --threads 1`;

// Files change only in system calls, so a fault at each of these in turn is a fault at any moment.
const CALLS = ['mkdir', 'write', 'fsync', 'rename'];

/** Runs `line` once for each such call that it makes, with `fault` at that call. */
function* withFaults(line, fault) {
  for (const call of CALLS) {
    for (let nth = 1; ; ++nth) {
      const desk = new Desk(tableFiles);
      const calls = `'/^f?${call}(at2?)?$'`;
      const result = desk.run(
        `strace -o trace -e trace=${calls} -e inject=${calls}:${fault}:when=${nth} ${line}`,
        null,
      );
      if (!/INJECTED|killed by/.test(desk.text('trace'))) {
        assert.equal(result.status, 0, result.stderr);
        assert.ok(nth > 1, `it never calls ${call}`);
        break;
      }
      yield { desk, ...result, moment: `${call} ${nth}` };
    }
  }
}

function assertWholeOrAbsent(desk, moment) {
  const spent = desk.spent();
  if (!desk.has('out')) return;
  assert.equal(spent, 1, moment);
  assert.deepEqual(desk.list('out'), ['private', 'release'], moment);
  assert.match(desk.text('out/private/report.html'), /<\/html>\s*$/, moment);
  assert.match(desk.text('out/release/labels.csv'), /\n299,\w+\n$/, moment);
  desk.run('pate verify out/release/privacy.json && pate predict out/release/student.safetensors test.csv');
}

test('a kill at any moment leaves the whole release and its charge, or no release', () => {
  const outcomes = new Set();
  for (const { desk, moment } of withFaults(`${RUN} --out out`, 'signal=KILL')) {
    assertWholeOrAbsent(desk, moment);
    outcomes.add(desk.has('out'));
  }
  assert.equal(outcomes.size, 2);
});

test('a query prints no answer unless its charge is on the disk', () => {
  for (const fault of ['signal=KILL', 'error=ENOSPC']) {
    for (const { desk, stdout, moment } of withFaults('pate query count private.csv --epsilon 1', fault))
      assert.ok(desk.spent() >= (stdout ? 1 : 0), moment);
  }
});

test('a file system that has no fsync, fallocate or chmod takes a release', () => {
  const desk = new Desk(tableFiles);
  desk.run(
    `strace -f -o trace -e inject=fsync:error=EINVAL -e inject=fallocate:error=EOPNOTSUPP -e 'inject=/chmod:error=EPERM' ${RUN} --out out`,
  );
  assertWholeOrAbsent(desk, 'no fsync');
  assert.ok(desk.has('out'));
});

test('a full disk leaves no part of a release, and costs nothing', () => {
  const desk = new Desk(tableFiles);
  desk.refuses(`ulimit -f 2; ${RUN} --out out`, /cannot write.*File too large/);
  desk.refuses(
    `ulimit -f 1; pate teach ${TABLE} --teachers 3 --out votes`,
    /cannot write.*File too large/,
    1,
  );
  desk.refuses(`ulimit -f 0; ${RUN} --out out`, /cannot write.*File too large/);
  assert.deepEqual(desk.list(), Object.keys(tableFiles).sort());
  assert.equal(desk.spent(), 0);
  desk.refuses('pate query count private.csv --epsilon 1 > /dev/full', /standard output/, 1);
});

test('an unwritable folder is refused before anything is spent', () => {
  const desk = new Desk(tableFiles);
  desk.run('mkdir -m 500 locked');
  const asUser =
    process.getuid() === 0 ? 'setpriv --bounding-set -dac_override --inh-caps -dac_override' : '';
  desk.refuses(`${asUser} ${RUN} --out locked/out`, /cannot write to locked\/out.*Permission denied/);
  desk.refuses(`${asUser} pate teach ${TABLE} --teachers 3 --out locked/votes`, /Permission denied/);
  desk.refuses(`${asUser} ${RUN} --out out --ledger locked/ledger`, /locked.*Permission denied/, 1);
  assert.deepEqual([desk.spent(), desk.has('out')], [0, false]);
});

for (const signal of ['SIGINT', 'SIGTERM']) {
  test(`${signal} stops a run cleanly, and the charge stays`, async () => {
    const desk = new Desk(imageFiles);
    const { child, ended, saying } = desk.start(
      `pate run ${IMAGES} --recipe classic --teachers 50000 --out out`,
    );
    await saying(/Plan: /);
    child.kill(signal);
    const result = await ended;
    assert.deepEqual([result.signal, result.stdout], [signal, '']);
    assert.match(result.stderr, /stopped/);
    assert.deepEqual(desk.list(), [...Object.keys(imageFiles), 'state'].sort());
    assert.ok(desk.spent() > 0);
  });
}

test('runs at once each get a folder of their own, and of those given one folder only one writes it', async () => {
  const desk = new Desk(tableFiles);
  const together = (line) => Promise.all(range(3).map(() => desk.start(line).ended));
  const releases = (await together(`${RUN} --json`)).map(({ stdout }) => JSON.parse(stdout).release);
  assert.deepEqual(releases.sort(), ['pate-out-2/release', 'pate-out-3/release', 'pate-out/release']);
  const failed = (await together(`${RUN} --out out`)).filter(({ status }) => status !== 0);
  assert.deepEqual(
    failed.map(({ stderr }) => /never overwritten/.test(stderr)),
    [true, true],
  );
});

test('a folder that exists takes a release, and keeps what it held', () => {
  const desk = new Desk({ ...tableFiles, 'out/notes.txt': 'kept', 'used/private/report.html': 'kept' });
  desk.run(`${RUN} --out out/ && ${RUN} --out deep/er/`);
  assert.deepEqual(desk.list('out'), ['notes.txt', 'private', 'release']);
  assert.deepEqual(desk.list('deep/er'), ['private', 'release']);
  desk.refuses(`${RUN} --out used`, /used\/private already exists/);
  assert.equal(desk.text('used/private/report.html'), 'kept');
});
