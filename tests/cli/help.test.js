import assert from 'node:assert/strict';
import { test } from 'node:test';
import { Desk } from './support/desk.js';

const desk = new Desk();

/** Each command from `line` down, with its help. */
function helpsBelow(line) {
  const help = desk.run(`${line} --help`).stdout;
  const listed = help.match(/^subcommands:\n([^]*?)\n\n/im)?.[1] ?? '';
  const names = [...listed.matchAll(/^ {2}(\w+)/gm)].map(([, name]) => name);
  return [[line, help], ...names.flatMap((name) => helpsBelow(`${line} ${name}`))];
}
const helps = new Map(helpsBelow('pate'));

test('the help lists every command', () => {
  const expected = `run, plan, verify, predict, teach, label, analyze, ledger, survey randomize, survey estimate,
    query count, query histogram, query mean, query top, serve, audit mechanisms, audit membership, audit inversion`;
  for (const name of expected.split(/,\s+/)) assert.ok(helps.has(`pate ${name}`), name);
});

test("each command's help has examples that use its real flags", () => {
  for (const [command, help] of helps) {
    const examples = help.split('Examples:\n')[1]?.replace(/\\\n/g, '').trim().split(/\n\s*/) ?? [];
    assert.ok(
      examples.some((example) => example.startsWith(command)),
      `${command} has no example`,
    );
    // An example on the user's own files must get as far as missing them.
    for (const example of examples.filter((line) => !/mnist|audit|serve/.test(line))) {
      const { status, stderr } = new Desk().run(example, null);
      assert.ok(status === 0 || /No such file/.test(stderr), `${example}\n${stderr}`);
    }
  }
});

test('a wrong command line gives exit status 2, and points to the help that fits', () => {
  desk.refuses('pate', /Examples:/);
  desk.refuses('pate trian', /trian.*pate --help/);
  desk.refuses('pate query', /count, histogram, mean, top/);
  desk.refuses('pate query count --epsilom 1', /--epsilom.*pate query count --help/);
  assert.match(desk.run('pate --version').stdout, /^pate \d+\.\d+\.\d+\n$/);
});
