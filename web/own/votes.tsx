import { batch, computed, signal } from '@preact/signals';
import type { Layout, Mechanism, MechanismKind, VoteAnalysis } from 'pate-wasm';
import { SAMPLE_VOTE_CLASSES, sampleVotes } from '../data/samples.ts';
import { Task } from '../engine/task.ts';
import { bound, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button } from '../ui/controls.tsx';
import { choicesOf, FileDrop, Menu, TextField } from '../ui/fields.tsx';
import { Failure, Progress } from '../ui/status.tsx';
import { Figures } from '../ui/table.tsx';

const file = signal<File | undefined>(undefined);
const form = {
  layout: signal<Layout>('counts'),
  classes: signal(''),
  kind: signal<MechanismKind>('gaussian'),
  scale: signal('40'),
  threshold: signal('200'),
  thresholdSigma: signal('150'),
  delta: signal('0.00001'),
};
const task = new Task();

function chosenMechanism(): Mechanism {
  const mechanism = { kind: form.kind.value, scale: Number(form.scale.value) };
  if (mechanism.kind !== 'confident') return mechanism;
  return {
    ...mechanism,
    threshold: Number(form.threshold.value),
    thresholdSigma: Number(form.thresholdSigma.value),
  };
}

/** Null while the form is incomplete. A new object whenever the form changes. */
const request = computed(() =>
  file.value && form.classes.value.trim() !== ''
    ? {
        votes: file.value,
        // Votes that `pate teach` wrote know their own layout.
        layout: /\.safetensors$/i.test(file.value.name) ? undefined : form.layout.value,
        classes: form.classes.value,
        mechanism: chosenMechanism(),
        delta: Number(form.delta.value),
      }
    : null,
);
const analysis = signal<{ asked: object; found: VoteAnalysis } | null>(null);

const analyse = () =>
  task.run('read', async () => {
    const asked = request.value;
    if (asked) analysis.value = { asked, found: await task.call('analyzeVotes', asked) };
  });

function chooseSample() {
  batch(() => {
    file.value = sampleVotes();
    form.layout.value = 'counts';
    form.classes.value = String(SAMPLE_VOTE_CLASSES);
  });
  return analyse();
}

function Analysis({ found }: { found: VoteAnalysis }) {
  const { votes: text, costs, units } = words();
  return (
    <div class="behind stack" role="status">
      <p class="side private">{words().holderOnly}</p>
      <Figures
        items={[
          [costs.guaranteeFigure(bound(found.delta)), bound(found.epsilon), 'public'],
          [text.dataIndependent(found.paperYear), bound(found.dataIndependent), 'noise'],
          [costs.dataDependentFigure, bound(found.dataDependent), 'private'],
        ]}
      />
      <p>
        {text.verdict(whole(found.queries), units[found.unit])}{' '}
        {found.expectedAnswers !== null && text.expected(whole(found.expectedAnswers))}
      </p>
    </div>
  );
}

export function OwnVotes() {
  const text = words().votes;
  const kind = form.kind.value;
  return (
    <section class="card stack" id="votes" aria-labelledby="votes-title">
      <div class="row spread">
        <h3 id="votes-title">{text.title}</h3>
        <Button off={task.running} onPress={chooseSample}>
          {text.sample}
        </Button>
      </div>
      <p>{text.lede}</p>
      <FileDrop {...text.file} side="private" file={file.value} onFile={(chosen) => (file.value = chosen)} />
      <div class="fields">
        <Menu label={text.layout} current={form.layout} choices={choicesOf(text.layouts)} />
        <TextField {...text.classes} current={form.classes} />
        <TextField label={words().table.delta.label} current={form.delta} numeric />
        <Menu label={words().mechanism} current={form.kind} choices={choicesOf(words().mechanisms)} />
        <TextField label={text.scales[kind]} current={form.scale} numeric />
        {kind === 'confident' && <TextField label={text.threshold} current={form.threshold} numeric />}
        {kind === 'confident' && (
          <TextField label={text.thresholdSigma} current={form.thresholdSigma} numeric />
        )}
      </div>
      <div class="row">
        <Button look="primary" off={task.running || !request.value} onPress={analyse}>
          {text.run}
        </Button>
        {!request.value && <p class="small">{text.lacking}</p>}
        <Progress task={task} />
      </div>
      <Failure error={task.failure.value} />
      {/* An ε is never left standing beside other noise than it was computed for. */}
      {analysis.value?.asked === request.value && <Analysis found={analysis.value.found} />}
    </section>
  );
}
