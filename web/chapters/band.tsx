import { useLive } from '../engine/live.ts';
import type { ResultOf } from '../engine/messages.ts';
import { settings } from '../settings.ts';
import { bound, brief, percent, percentBound, percentFloor } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Chart } from '../ui/chart.tsx';
import { Slider } from '../ui/controls.tsx';
import { Chapter, Findings } from './chapter.tsx';

type Neighbours = ResultOf<'compareNeighbours'>;

function Curves({ found }: { found: Neighbours }) {
  const text = words().band;
  const ratio = bound(found.ratio);
  return (
    <Chart
      description={text.chart(ratio)}
      plot={{
        x: { label: text.output, show: brief, min: found.outputs[0], max: found.outputs.at(-1) },
        y: { label: text.density, show: brief, min: 0 },
        places: found.outputs,
        series: [
          { label: text.without(found.count), colour: 'public', kind: 'line', values: found.without },
          { label: text.with(found.count + 1), colour: 'private', kind: 'line', values: found.with },
          {
            label: text.band(ratio),
            colour: 'public',
            kind: 'band',
            values: found.bandHigh,
            lows: found.bandLow,
          },
        ],
      }}
    />
  );
}

function Belief({ found, prior, delta }: { found: Neighbours; prior: number; delta: number }) {
  const text = words().band;
  const { lowestBelief, highestBelief } = found;
  return (
    <>
      <div class="belief" aria-hidden="true">
        <span class="small">{text.sureOut}</span>
        <div>
          <i style={{ left: percent(lowestBelief), right: percent(1 - highestBelief) }} />
          <b style={{ left: percent(prior) }} />
        </div>
        <span class="small">{text.sureIn}</span>
      </div>
      <p role="status">
        {text.belief(percent(prior), percentFloor(lowestBelief), percentBound(highestBelief))}{' '}
        {delta > 0 ? text.withDelta : text.withoutDelta}
      </p>
    </>
  );
}

export function Band() {
  const { bandEpsilon, bandDelta, prior } = settings;
  const live = useLive('compareNeighbours', {
    epsilon: bandEpsilon.current.value,
    delta: bandDelta.current.value,
    prior: prior.current.value,
  });
  return (
    <Chapter name="band">
      <div class="card stack">
        <div class="controls">
          <Slider label={words().epsilon} setting={bandEpsilon} />
          <Slider label={words().band.delta} setting={bandDelta} />
          <Slider label={words().band.prior} setting={prior} show={percent} />
        </div>
        <Findings live={live}>
          {(found) => (
            <>
              <Curves found={found} />
              <Belief found={found} prior={found.asked.prior} delta={found.asked.delta} />
            </>
          )}
        </Findings>
      </div>
    </Chapter>
  );
}
