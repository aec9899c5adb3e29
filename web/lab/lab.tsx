import { settings } from '../settings.ts';
import { whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button, Segments, Slider } from '../ui/controls.tsx';
import { Release, RunningTotal } from '../ui/release.tsx';
import { Failure, Progress, Remarks } from '../ui/status.tsx';
import { ByHand } from './by_hand.tsx';
import { Pipeline } from './pipeline.tsx';
import { Reader } from './reader.tsx';
import { FULL_JOB_EPSILON, lab, runJob, spending, student, task } from './store.ts';

function Controls() {
  const text = words().lab;
  return (
    <div class="lab-controls">
      <Slider label={words().epsilon} setting={settings.epsilon} />
      <Slider
        label={words().teachers}
        setting={settings.teachers}
        show={(count) => (count === 0 ? text.planned : whole(count))}
      />
      <Segments label={words().mechanism} names={words().mechanisms} current={settings.mechanism.current} />
      <p class="small">{text.mechanismHints[settings.mechanism.current.value]}</p>
    </div>
  );
}

function Actions() {
  const text = words().lab;
  return (
    <div class="row">
      <Button look="primary" testId="train" off={task.running} onPress={() => runJob('reduced')}>
        {text.train}
      </Button>
      <Button testId="train-full" off={task.running} onPress={() => runJob('full')}>
        {text.trainFull(FULL_JOB_EPSILON)}
      </Button>
      <Progress task={task} />
    </div>
  );
}

function Results() {
  // A spent budget is told of beside the meter.
  const failure = task.failure.value?.name === 'BudgetError' ? null : task.failure.value;
  return (
    <>
      <Failure error={failure} />
      <Remarks task={task} type="warning" />
      {student.value && <Release outcome={student.value} />}
      {student.value?.guarantee.private && lab.value?.guarantee.private === false && (
        <p class="notice">{words().lab.madeEarlier}</p>
      )}
      <RunningTotal spending={spending} />
    </>
  );
}

export function Lab() {
  const text = words().lab;
  return (
    <section id="lab" aria-labelledby="lab-title">
      <div class="hero">
        <h1 id="lab-title">{text.title}</h1>
        <p>{text.lede}</p>
      </div>
      <div class="card stack" id="lab-run">
        <Controls />
        <Actions />
        <Pipeline />
        <Results />
      </div>
      <div class="lab-benches">
        <ByHand />
        <Reader />
      </div>
    </section>
  );
}
