import type { ComponentChildren } from 'preact';
import { subsets } from '../data/subsets.ts';
import type { StageName } from '../engine/task.ts';
import { accuracy, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Picture } from '../ui/picture.tsx';
import { imageOfTurn, lab, student, subset, task } from './store.ts';

const TEACHER_MARKS = 84;
const ANSWER_TILES = 10;

function Step(props: { stages: StageName[]; title: string; caption: string; children: ComponentChildren }) {
  const stage = task.progress.value?.stage;
  return (
    <li aria-current={stage && props.stages.includes(stage) ? 'step' : undefined}>
      <h2>{props.title}</h2>
      <div class="scene">{props.children}</div>
      <p class="small">{props.caption}</p>
    </li>
  );
}

function LockedPile() {
  return (
    <svg class="pile" viewBox="0 0 150 90" aria-hidden="true">
      {[-16, -8, 0, 8, 16].map((angle) => (
        <rect x="46" y="12" width="58" height="66" rx="7" transform={`rotate(${angle} 75 170)`} />
      ))}
      <rect x="46" y="10" width="58" height="68" rx="7" />
      <path d="M66 42v-6a9 9 0 0 1 18 0v6" />
      <rect class="lock" x="61" y="42" width="28" height="21" rx="4" />
    </svg>
  );
}

function TeacherMarks() {
  const progress = task.progress.value;
  const taught = lab.value ? 1 : progress?.stage === 'teach' ? progress.fraction : 0;
  const marks = Math.min(lab.value?.plan.teachers ?? TEACHER_MARKS, TEACHER_MARKS);
  return (
    <div class="teacher-marks">
      {Array.from({ length: marks }, (_, mark) => (
        <i class={mark < taught * marks ? 'lit' : undefined} />
      ))}
    </div>
  );
}

function FirstAnswers() {
  return (
    <div class="first-answers" aria-hidden="true">
      {Array.from({ length: ANSWER_TILES }, (_, turn) => {
        const pixels = imageOfTurn(turn);
        return (
          <span class="tile">
            {pixels && <Picture pixels={pixels} />}
            {pixels && <b>{lab.value?.turns[turn]?.label ?? '?'}</b>}
          </span>
        );
      })}
    </div>
  );
}

/** Private images, teachers, noisy answers, student: the run as it happens. */
export function Pipeline() {
  const text = words().lab.steps;
  const sizes = subsets[subset.value];
  const turns = lab.value?.turns ?? [];
  const answered = turns.filter(({ label }) => label !== null).length;
  const voided = lab.value?.guarantee.private === false;
  const score = student.value?.score;
  return (
    <div class="pipeline">
      <div class="private">
        <p class="side">{words().holderOnly}</p>
        <ol>
          <Step
            stages={['download', 'study']}
            title={text.data(whole(sizes.private.count))}
            caption={text.dataCaption}
          >
            <LockedPile />
          </Step>
          <Step
            stages={['teach']}
            title={text.teachers(lab.value?.plan.teachers)}
            caption={text.teachersCaption}
          >
            <TeacherMarks />
          </Step>
        </ol>
      </div>
      <div class={voided ? 'public voided' : 'public'}>
        <p class="side">{voided ? text.voided : text.protected}</p>
        <ol start={3}>
          <Step
            stages={['ask']}
            title={text.answers(turns.length > 0 ? answered : undefined)}
            caption={text.answersCaption}
          >
            <FirstAnswers />
          </Step>
          <Step
            stages={['learn', 'label']}
            title={text.student}
            caption={text.studentCaption(whole(sizes.public.count))}
          >
            <div class="score" role="status">
              {score ? (
                <strong data-testid="student-accuracy">{accuracy(score.accuracy)}</strong>
              ) : (
                <strong class="unknown">?</strong>
              )}
              <span class="small">{text.accuracy(whole(sizes.test.count))}</span>
            </div>
          </Step>
        </ol>
      </div>
    </div>
  );
}
