import { useLive } from '../engine/live.ts';
import type { ResultOf } from '../engine/messages.ts';
import { settings } from '../settings.ts';
import { bound, brief, percent, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Chart } from '../ui/chart.tsx';
import { Slider } from '../ui/controls.tsx';
import { Figures } from '../ui/table.tsx';
import { Chapter, Findings } from './chapter.tsx';

const total = (costs: number[]) => bound(costs.at(-1) ?? 0);

function Bill({ found }: { found: ResultOf<'costLabels'> }) {
  const text = words().costs;
  const queries = found.queries.at(-1) ?? 0;
  const verdict = text.verdict(
    brief(found.nickname),
    bound(found.oneLabel),
    whole(queries),
    total(found.guarantee),
  );
  return (
    <>
      <Chart
        description={verdict}
        plot={{
          x: { label: text.queries, show: whole, logarithmic: true, min: 1, max: queries },
          y: { label: text.total, show: bound, logarithmic: true },
          places: found.queries,
          series: [
            { label: text.summed, colour: 'soft', kind: 'dashes', values: found.summed },
            { label: text.dataIndependent, colour: 'noise', kind: 'line', values: found.dataIndependent },
            { label: text.guarantee, colour: 'public', kind: 'line', values: found.guarantee },
            { label: text.dataDependent, colour: 'private', kind: 'dashes', values: found.dataDependent },
          ],
        }}
      />
      <Figures
        items={[
          [text.guaranteeFigure(bound(found.delta)), total(found.guarantee), 'public'],
          [text.dataIndependent, total(found.dataIndependent), 'noise'],
          [text.dataDependentFigure, total(found.dataDependent), 'private'],
        ]}
      />
      <p role="status">{verdict}</p>
      <p class="small">{text.setting(found.teachers)}</p>
    </>
  );
}

export function Costs() {
  const text = words().costs;
  const { agreement, costScale, costQueries } = settings;
  const live = useLive('costLabels', {
    agreement: agreement.current.value,
    scale: costScale.current.value,
    queries: costQueries.current.value,
  });
  return (
    <Chapter name="costs">
      <div class="card stack">
        <div class="controls">
          <Slider label={text.agreement} setting={agreement} show={percent} />
          <Slider label={text.scale} setting={costScale} />
          <Slider label={text.queries} setting={costQueries} show={whole} />
        </div>
        <Findings live={live}>{(found) => <Bill found={found} />}</Findings>
      </div>
    </Chapter>
  );
}
