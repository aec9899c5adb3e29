import { type Signal, useSignal } from '@preact/signals';
import type { Bytes } from 'pate-wasm';
import { useMemo } from 'preact/hooks';
import { DIGITS } from '../data/mnist.ts';
import { Engine } from '../engine/engine.ts';
import { useLiveOn } from '../engine/live.ts';
import { percent } from '../text/format.ts';
import { words } from '../text/index.ts';
import { DigitBars } from '../ui/digit_bars.tsx';
import { Pad } from '../ui/pad.tsx';
import { Failure } from '../ui/status.tsx';
import { boxedLikeMnist, pixelsOf, type Stroke } from '../ui/strokes.ts';
import { student } from './store.ts';

function Verdict(props: { sentence: string; label?: number; probabilities?: number[] }) {
  const probabilities = props.probabilities ?? DIGITS.map(() => 0);
  return (
    <>
      <DigitBars
        values={probabilities}
        winner={props.label ?? null}
        description={probabilities.map((chance, digit) => `${digit}: ${percent(chance)}`).join(', ')}
      />
      <p role="status" data-testid="reading">
        {props.sentence}
      </p>
    </>
  );
}

// Reads with the very file that the visitor can download, in a worker that has seen nothing else.
const engine = new Engine('whole');

function Reading({ bytes, strokes }: { bytes: Bytes; strokes: Signal<Stroke[]> }) {
  const model = useMemo(() => new File([bytes], 'student.safetensors'), [bytes]);
  const { found, failure } = useLiveOn(engine, 'readPicture', {
    model,
    pixels: pixelsOf(boxedLikeMnist(strokes.value)),
  });
  if (failure) return <Failure error={failure} />;
  const sentence = found
    ? words().reader.reads(found.label, percent(found.probabilities[found.label] ?? 0))
    : '';
  return <Verdict sentence={sentence} label={found?.label} probabilities={found?.probabilities} />;
}

export function Reader() {
  const text = words().reader;
  const strokes = useSignal<Stroke[]>([]);
  const bytes = student.value?.files['student.safetensors'];
  return (
    <section class="card stack" id="reader" aria-labelledby="reader-title">
      <h2 id="reader-title">{text.title}</h2>
      <p class="lede">{text.lede}</p>
      <Pad strokes={strokes} label={text.draw} />
      {bytes && strokes.value.length > 0 ? (
        <Reading key={bytes} bytes={bytes} strokes={strokes} />
      ) : (
        <Verdict sentence={bytes ? text.ready : text.noStudent} />
      )}
    </section>
  );
}
