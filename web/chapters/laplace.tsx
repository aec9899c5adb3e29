import { useLive } from '../engine/live.ts';
import type { ResultOf } from '../engine/messages.ts';
import { settings } from '../settings.ts';
import { brief, percent, signed, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Chart } from '../ui/chart.tsx';
import { Button, Slider } from '../ui/controls.tsx';
import { Figures } from '../ui/table.tsx';
import { Chapter, Findings } from './chapter.tsx';

function Noise({ found }: { found: ResultOf<'drawLaplace'> }) {
  const text = words().laplace;
  return (
    <>
      <Chart
        description={text.chart(brief(found.scale))}
        plot={{
          x: { label: text.error, show: signed, min: found.errors[0], max: found.errors.at(-1) },
          y: { label: text.chance, show: percent, min: 0 },
          places: found.errors,
          series: [
            { label: text.draws(whole(found.draws)), colour: 'noise', kind: 'bars', values: found.shares },
            { label: text.theory, colour: 'ink', kind: 'line', values: found.chances },
          ],
        }}
      />
      <Figures
        items={[
          [text.scale, brief(found.scale), 'noise'],
          [text.meanError, brief(found.meanError)],
          [text.error95, `±${brief(found.error95)}`],
        ]}
      />
    </>
  );
}

export function Laplace() {
  const { laplaceEpsilon, sensitivity } = settings;
  const live = useLive('drawLaplace', {
    epsilon: laplaceEpsilon.current.value,
    sensitivity: sensitivity.current.value,
  });
  return (
    <Chapter name="laplace">
      <div class="card stack">
        <div class="controls">
          <Slider label={words().epsilon} setting={laplaceEpsilon} />
          <Slider label={words().laplace.sensitivity} setting={sensitivity} />
          <Button onPress={live.again}>{words().newNoise}</Button>
        </div>
        <Findings live={live}>{(found) => <Noise found={found} />}</Findings>
      </div>
    </Chapter>
  );
}
