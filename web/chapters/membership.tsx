import { signal } from '@preact/signals';
import type { Membership, Roc, Subject } from 'pate-wasm';
import { fetchBothSides } from '../data/mnist.ts';
import { Task } from '../engine/task.ts';
import { settings } from '../settings.ts';
import { bound, percent, percentBound, threePlaces, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Chart } from '../ui/chart.tsx';
import { Button, Slider } from '../ui/controls.tsx';
import type { Colour, Series } from '../ui/plot.ts';
import { Failure, Progress } from '../ui/status.tsx';
import { Table } from '../ui/table.tsx';

const COLOURS: Record<Subject, Colour> = {
  plain: 'private',
  control: 'private',
  gradient: 'noise',
  student: 'public',
};

const attack = signal<(Membership & { epsilon: number }) | null>(null);
const task = new Task();

const runAttack = () =>
  task.run('download', async (abort) => {
    const epsilon = settings.membershipEpsilon.current.value;
    const found = await task.call('auditMembership', {
      ...(await fetchBothSides('reduced', abort)),
      epsilon,
    });
    attack.value = { ...found, epsilon };
  });

const curve = (roc: Roc) => ({ places: roc.falsePositives, values: roc.truePositives });

function Curves({ found }: { found: Membership & { epsilon: number } }) {
  const { membership: text, subjects } = words();
  const limit = text.bound(found.epsilon);
  const series: Series[] = [
    ...found.findings.map(({ subject, roc }): Series => {
      return { label: subjects[subject], colour: COLOURS[subject], kind: 'line', ...curve(roc) };
    }),
    { label: limit, colour: 'ink', kind: 'dashes', ...curve(found.bound) },
    { label: text.guessing, colour: 'soft', kind: 'dashes', places: [0, 1], values: [0, 1] },
  ];
  const rate = { show: percent, min: 0, max: 1 };
  return (
    <>
      <Chart
        description={text.chart}
        plot={{ x: { label: text.accused, ...rate }, y: { label: text.found, ...rate }, places: [], series }}
      />
      <Table
        label={text.title}
        head={[text.model, text.accuracy, text.auc, text.caught(percent(found.fewFalsePositives))]}
        rows={[
          ...found.findings.map(({ subject, roc, aucMargin, accuracy }) => [
            subjects[subject],
            accuracy === null ? '' : percent(accuracy),
            `${threePlaces(roc.auc)} ± ${threePlaces(aucMargin)}`,
            percent(roc.caught),
          ]),
          [limit, '', bound(found.bound.auc), percentBound(found.bound.caught)],
        ]}
      />
      <p class="small">{text.note(whole(found.members), whole(found.others))}</p>
    </>
  );
}

export function MembershipAttack() {
  const text = words().membership;
  return (
    <div class="card stack" id="membership">
      <h4>{text.title}</h4>
      <p>{text.lede}</p>
      <div class="controls">
        <Slider label={words().epsilon} setting={settings.membershipEpsilon} />
        <Button look="primary" off={task.running} onPress={runAttack}>
          {text.run}
        </Button>
      </div>
      <Progress task={task} />
      <Failure error={task.failure.value} />
      {attack.value && <Curves found={attack.value} />}
    </div>
  );
}
