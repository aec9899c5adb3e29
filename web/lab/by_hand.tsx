import { useSignal } from '@preact/signals';
import type { LabState } from 'pate-wasm';
import { accuracy, bound } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button } from '../ui/controls.tsx';
import { Pad } from '../ui/pad.tsx';
import { Picture } from '../ui/picture.tsx';
import { boxedLikeMnist, pixelsOf, type Stroke } from '../ui/strokes.ts';
import { Answer, History } from './answers.tsx';
import { ask, lab, pool, spendTheRest, student, task, teachOnly, trainStudent } from './store.ts';

const GALLERY_SIZE = 24;

function Meter({ state }: { state: LabState }) {
  const text = words().byHand;
  const { epsilonSpent, guarantee, canAsk, turns } = state;
  const reading = text.spent(bound(epsilonSpent), bound(guarantee.epsilon), turns.length);
  return (
    <div class="budget">
      <progress value={epsilonSpent} max={guarantee.epsilon} aria-label={text.budget} />
      <p data-testid="budget">
        <strong>{reading}</strong> {canAsk ? text.meterNote : text.gone}
      </p>
    </div>
  );
}

function Questions({ images }: { images: Uint8Array[] }) {
  const text = words().byHand;
  const page = useSignal(0);
  const strokes = useSignal<Stroke[]>([]);
  const first = (page.value * GALLERY_SIZE) % images.length;
  return (
    <div class="questions">
      <div>
        <div class="gallery">
          {images.slice(first, first + GALLERY_SIZE).map((pixels, place) => (
            <Button
              look="tile"
              label={text.askAbout(first + place)}
              off={task.running}
              onPress={() => ask({ row: first + place })}
            >
              <Picture pixels={pixels} />
            </Button>
          ))}
        </div>
        <Button look="quiet" onPress={() => page.value++}>
          {text.otherImages}
        </Button>
      </div>
      <Pad strokes={strokes} label={text.draw}>
        <Button
          look="quiet"
          off={task.running || strokes.value.length === 0}
          onPress={() => ask({ pixels: pixelsOf(boxedLikeMnist(strokes.value)) })}
        >
          {text.askDrawing}
        </Button>
      </Pad>
    </div>
  );
}

// Below the images, so that a notice does not move them from under the pointer.
function Notices({ state }: { state: LabState }) {
  return (
    <>
      {' '}
      {task.failure.value?.name === 'BudgetError' && (
        <p role="alert" class="notice warning">
          {words().failures.budget}
        </p>
      )}
      {!state.guarantee.private && (
        <p role="alert" class="notice bad">
          {words().release.voided}
        </p>
      )}
    </>
  );
}

function NextSteps({ state }: { state: LabState }) {
  const text = words().byHand;
  const hasLabels = state.turns.some(({ label }) => label !== null);
  const score = student.value?.score;
  const stage = task.progress.value?.stage;
  return (
    <div class="row">
      <Button off={task.running || !hasLabels} onPress={trainStudent}>
        {text.trainStudent}
      </Button>
      <Button off={task.running || !state.canAsk} onPress={spendTheRest}>
        {text.spendTheRest}
      </Button>
      <p class="small">{stage ? words().stages[stage] : score && text.student(accuracy(score.accuracy))}</p>
    </div>
  );
}

export function ByHand() {
  const text = words().byHand;
  const state = lab.value;
  return (
    <section class="card stack" id="by-hand" aria-labelledby="by-hand-title">
      <div class="row spread">
        <h2 id="by-hand-title">{text.title}</h2>
        <Button off={task.running} onPress={teachOnly}>
          {text.teach}
        </Button>
      </div>
      <p class="lede">{text.lede}</p>
      {state && pool.value ? (
        <>
          <Meter state={state} />
          <Questions images={pool.value} />
          <Notices state={state} />
          <Answer state={state} />
          <History state={state} />
          <NextSteps state={state} />
        </>
      ) : (
        <p class="waiting">{task.progress.value ? words().stages[task.progress.value.stage] : text.empty}</p>
      )}
    </section>
  );
}
