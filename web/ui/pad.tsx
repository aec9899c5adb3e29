import { type Signal, useSignal } from '@preact/signals';
import type { ComponentChildren, TargetedPointerEvent } from 'preact';
import { SIDE } from '../data/mnist.ts';
import { words } from '../text/index.ts';
import { Button } from './controls.tsx';
import { pathOf, PEN_WIDTH, type Point, type Stroke } from './strokes.ts';

const KEY_STEPS: Record<string, Point> = {
  ArrowLeft: [-2, 0],
  ArrowRight: [2, 0],
  ArrowUp: [0, -2],
  ArrowDown: [0, 2],
};

const within = (value: number) => Math.min(Math.max(value, 1), SIDE - 1);

/** A square to draw on, by mouse, touch or keyboard. */
export function Pad({
  strokes,
  label,
  children,
}: {
  strokes: Signal<Stroke[]>;
  label: string;
  children?: ComponentChildren;
}) {
  const pen = useSignal<Point>([SIDE / 2, 6]);
  const penIsDown = useSignal(false);

  const moveTo = ([x, y]: Point) => {
    pen.value = [within(x), within(y)];
    if (penIsDown.value)
      strokes.value = [...strokes.value.slice(0, -1), [...(strokes.value.at(-1) ?? []), pen.value]];
  };
  const lift = () => (penIsDown.value = false);
  const press = () => {
    penIsDown.value = true;
    strokes.value = [...strokes.value, [pen.value]];
  };
  const follow = ({ currentTarget, clientX, clientY }: TargetedPointerEvent<HTMLElement>) => {
    const { left, top, width } = currentTarget.getBoundingClientRect();
    moveTo([((clientX - left) / width) * SIDE, ((clientY - top) / width) * SIDE]);
  };
  const onKeyDown = (event: KeyboardEvent) => {
    const step = KEY_STEPS[event.key];
    if (step) moveTo([pen.value[0] + step[0], pen.value[1] + step[1]]);
    else if (event.key === ' ') (penIsDown.value ? lift : press)();
    else return;
    event.preventDefault();
  };

  return (
    <div class="pad">
      <div
        role="application"
        tabIndex={0}
        aria-label={`${label} ${words().pad.keys}`}
        onPointerDown={(event) => {
          event.currentTarget.setPointerCapture(event.pointerId);
          lift();
          follow(event);
          press();
        }}
        onPointerMove={(event) => {
          if (event.currentTarget.hasPointerCapture(event.pointerId)) follow(event);
        }}
        onLostPointerCapture={lift}
        onBlur={lift}
        onKeyDown={onKeyDown}
      >
        <svg viewBox={`0 0 ${SIDE} ${SIDE}`} aria-hidden="true">
          <path d={pathOf(strokes.value)} stroke-width={PEN_WIDTH} />
          <circle cx={pen.value[0]} cy={pen.value[1]} r={PEN_WIDTH / 2} />
        </svg>
        {strokes.value.length === 0 && <span>{label}</span>}
      </div>
      <p class="small keys">{words().pad.keys}</p>
      <p>
        <Button look="quiet" onPress={() => (strokes.value = [])}>
          {words().pad.clear}
        </Button>
        {children}
      </p>
    </div>
  );
}
