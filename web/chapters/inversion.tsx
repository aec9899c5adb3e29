import { signal } from '@preact/signals';
import type { Inversion, Subject } from 'pate-wasm';
import { fetchBothSides } from '../data/mnist.ts';
import { subsets } from '../data/subsets.ts';
import { Task } from '../engine/task.ts';
import { settings } from '../settings.ts';
import { twoPlaces, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button, Slider } from '../ui/controls.tsx';
import { Pad } from '../ui/pad.tsx';
import { Picture } from '../ui/picture.tsx';
import { Failure, Progress } from '../ui/status.tsx';
import { pixelsOf, type Point, type Stroke } from '../ui/strokes.ts';

const SUBJECTS: Subject[] = ['plain', 'control', 'gradient', 'student'];

const arc = (radius: number, from: number, to: number): Stroke =>
  Array.from({ length: 33 }, (_, step): Point => {
    const angle = 2 * Math.PI * (from + ((to - from) * step) / 32);
    return [14 + radius * Math.cos(angle), 14 + radius * Math.sin(angle)];
  });
const eye = (x: number): Stroke => [10, 11.5].map((y) => [x, y]);

const strokes = signal<Stroke[]>([arc(10, 0, 1), arc(5.5, 0.08, 0.42), eye(10.5), eye(17.5)]);
const attack = signal<{ secret: Uint8Array; epsilon: number; findings: Inversion[] } | null>(null);
const task = new Task();

const runAttack = () =>
  task.run('download', async (abort) => {
    const asked = { secret: pixelsOf(strokes.value), epsilon: settings.attackEpsilon.current.value };
    attack.value = { ...asked, findings: [] };
    await task.call(
      'auditInversion',
      { ...(await fetchBothSides('reduced', abort)), ...asked },
      (finding) => {
        attack.value = { ...asked, findings: [...(attack.value?.findings ?? []), finding] };
      },
    );
  });

function Recovered({ subject }: { subject: Subject }) {
  const text = words().inversion;
  const name = words().subjects[subject];
  const finding = attack.value?.findings.find((found) => found.subject === subject);
  const isPrivate = subject === 'gradient' || subject === 'student';
  return (
    <figure data-testid={`recovered-${subject}`}>
      <span class="tile">
        {finding && <Picture pixels={finding.recovered} label={text.recovered(name)} />}
      </span>
      <figcaption>
        <strong>{name}</strong>
        <span class={isPrivate ? 'side public' : 'side private'}>
          {isPrivate
            ? `ε = ${attack.value?.epsilon ?? settings.attackEpsilon.current.value}`
            : text.noPrivacy}
        </span>
        {finding && <span class="small">{text.correlation(twoPlaces(finding.correlation))}</span>}
      </figcaption>
    </figure>
  );
}

export function InversionAttack() {
  const text = words().inversion;
  return (
    <div class="card stack" id="inversion">
      <h4>{text.title}</h4>
      <div class="planting">
        <Pad strokes={strokes} label={text.draw} />
        <div class="stack">
          <p>{text.lede(whole(subsets.reduced.private.count))}</p>
          <div class="controls">
            <Slider label={words().epsilon} setting={settings.attackEpsilon} />
            <Button look="primary" off={task.running || strokes.value.length === 0} onPress={runAttack}>
              {text.run}
            </Button>
          </div>
          <Progress task={task} />
        </div>
      </div>
      <Failure error={task.failure.value} />
      <div class="lineup">
        <figure>
          <span class="tile">
            {attack.value && <Picture pixels={attack.value.secret} label={text.secret} />}
          </span>
          <figcaption>
            <strong>{text.secret}</strong>
          </figcaption>
        </figure>
        {SUBJECTS.map((subject) => (
          <Recovered subject={subject} />
        ))}
      </div>
      <p class="small">{text.note}</p>
    </div>
  );
}
