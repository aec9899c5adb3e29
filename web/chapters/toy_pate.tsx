import type { Border, Dot } from 'pate-lessons';
import type { ComponentChildren } from 'preact';
import { useLive } from '../engine/live.ts';
import type { ResultOf } from '../engine/messages.ts';
import { settings } from '../settings.ts';
import { accuracy, brief, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button, Slider } from '../ui/controls.tsx';
import { Chapter, Findings } from './chapter.tsx';

// The two classes differ in shape as well as colour.
const SHAPES = ['round', 'square'];

function Dots({ dots, size, look = '' }: { dots: Dot[]; size: number; look?: string }) {
  return SHAPES.map((shape, label) => (
    <path
      class={`dots ${shape} ${look}`}
      stroke-width={size}
      d={dots.flatMap((dot) => (dot.label === label ? `M${dot.x} ${dot.y}h.0001` : [])).join('')}
    />
  ));
}

/** From the line's point nearest the middle, far enough each way to leave the square. */
function pathAlong({ a, b, c }: Border) {
  const length = Math.hypot(a, b);
  if (length === 0) return '';
  const [x, y, reach] = [a / length, b / length, -c / length];
  return `M${x * reach - 2 * y} ${y * reach + 2 * x}l${4 * y} ${-4 * x}`;
}

function Panel(props: {
  side: 'private' | 'public';
  title: string;
  caption: string;
  children: ComponentChildren;
}) {
  return (
    <figure class={props.side}>
      <svg viewBox="-1.2 -0.9 2.4 1.8" aria-hidden="true">
        {props.children}
      </svg>
      <figcaption class="small">
        <strong>{props.title}</strong> {props.caption}
      </figcaption>
    </figure>
  );
}

function Steps({ found }: { found: ResultOf<'runToyPate'> }) {
  const text = words().toyPate;
  const { records, answers, teachers } = found;
  const share = found.firstShare.flatMap((row) => records[row] ?? []);
  const overturned = found.overturned.flatMap((query) => answers[query] ?? []);
  return (
    <div class="toy">
      <p class="side private">{words().holderOnly}</p>
      <Panel
        side="private"
        title={text.shares}
        caption={text.sharesCaption(whole(records.length), share.length)}
      >
        <Dots dots={records} size={0.03} look="faint" />
        <Dots dots={share} size={share.length > 100 ? 0.03 : 0.07} />
      </Panel>
      <Panel side="private" title={text.teachers} caption={text.teachersCaption}>
        <Dots dots={records} size={0.03} look="faint" />
        {teachers.map((border) => (
          <path class="teacher" d={pathAlong(border)} />
        ))}
      </Panel>
      <p class="side public">{words().lab.steps.protected}</p>
      <Panel
        side="public"
        title={text.vote}
        caption={text.voteCaption(answers.length, brief(found.sigma), overturned.length)}
      >
        <Dots dots={answers} size={0.07} />
        {overturned.map(({ x, y }) => (
          <circle cx={x} cy={y} r={0.085} />
        ))}
      </Panel>
      <Panel side="public" title={text.student} caption={text.studentCaption(accuracy(found.accuracy))}>
        <Dots dots={answers} size={0.07} />
        <path class="student" d={pathAlong(found.student)} />
      </Panel>
    </div>
  );
}

export function ToyPate() {
  const { toyTeachers, toyEpsilon } = settings;
  const live = useLive('runToyPate', {
    teachers: toyTeachers.current.value,
    epsilon: toyEpsilon.current.value,
  });
  return (
    <Chapter name="toyPate">
      <div class="card stack">
        <div class="controls">
          <Slider label={words().teachers} setting={toyTeachers} />
          <Slider label={words().epsilon} setting={toyEpsilon} />
          <Button onPress={live.again}>{words().toyPate.again}</Button>
        </div>
        <Findings live={live}>{(found) => <Steps found={found} />}</Findings>
      </div>
    </Chapter>
  );
}
