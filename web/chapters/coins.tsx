import { useSignal } from '@preact/signals';
import { quick } from '../engine/engine.ts';
import { asError } from '../engine/errors.ts';
import { useLive } from '../engine/live.ts';
import type { ResultOf } from '../engine/messages.ts';
import { settings } from '../settings.ts';
import { percent, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Chart } from '../ui/chart.tsx';
import { Button, Slider } from '../ui/controls.tsx';
import { Failure } from '../ui/status.tsx';
import { Figures } from '../ui/table.tsx';
import { Chapter, Findings } from './chapter.tsx';

function Coin({ heads, ignored }: { heads?: boolean; ignored?: boolean }) {
  const text = words().coins;
  if (heads === undefined) return <span class="coin ignored" />;
  return <span class={ignored ? 'coin ignored' : 'coin'}>{heads ? text.heads : text.tails}</span>;
}

function OneAnswer() {
  const text = words().coins;
  const tosses = useSignal(0);
  const toss = useSignal<ResultOf<'tossCoins'> | undefined>(undefined);
  const failure = useSignal<Error | null>(null);
  const answer = (truth: boolean) =>
    quick.call('tossCoins', { truth }).then(
      (found) => {
        [toss.value, failure.value] = [found, null];
        tosses.value++;
      },
      (thrown: unknown) => (failure.value = asError(thrown)),
    );
  return (
    <div class="card stack">
      <div class="row">
        <h4>{text.question}</h4>
        <Button onPress={() => answer(true)}>{text.yes}</Button>
        <Button onPress={() => answer(false)}>{text.no}</Button>
      </div>
      <div class="toss" role="status">
        <Coin key={`first ${tosses.value}`} heads={toss.value?.firstHeads} />
        <Coin
          key={`second ${tosses.value}`}
          heads={toss.value?.secondHeads}
          ignored={toss.value?.firstHeads}
        />
        {toss.value ? (
          <p>
            {toss.value.firstHeads ? text.truthful : text.random}{' '}
            <strong>{text.recorded(toss.value.saidYes ? text.yes : text.no)}</strong>
          </p>
        ) : (
          <p class="small">{text.beforeToss}</p>
        )}
      </div>
      <Failure error={failure.value} />
    </div>
  );
}

function Survey({ found, truth }: { found: ResultOf<'surveyCrowd'>; truth: number }) {
  const text = words().coins;
  const { sizes, shares } = found;
  const { estimate = 0, low = 0, high = 0 } = shares.at(-1) ?? {};
  return (
    <>
      <Chart
        description={text.chart(percent(estimate), percent(truth))}
        plot={{
          x: { label: text.asked, show: whole, logarithmic: true, min: sizes[0], max: sizes.at(-1) },
          y: { label: text.yesShare, show: percent, min: 0, max: 1 },
          places: sizes,
          series: [
            { label: text.estimate, colour: 'public', kind: 'line', values: shares.map((at) => at.estimate) },
            {
              label: text.interval,
              colour: 'public',
              kind: 'band',
              values: shares.map((at) => at.high),
              lows: shares.map((at) => at.low),
            },
            { label: text.truth, colour: 'private', kind: 'dashes', values: sizes.map(() => truth) },
          ],
        }}
      />
      <Figures
        items={[
          [text.kept, percent(found.keepProbability)],
          [text.saidYes, percent(found.saidYes)],
          [text.estimateWithin(percent(low), percent(high)), percent(estimate), 'public'],
        ]}
      />
    </>
  );
}

export function Coins() {
  const text = words().coins;
  const { crowd, crowdShare, crowdEpsilon } = settings;
  const live = useLive('surveyCrowd', {
    people: crowd.current.value,
    share: crowdShare.current.value,
    epsilon: crowdEpsilon.current.value,
  });
  return (
    <Chapter name="coins">
      <OneAnswer />
      <div class="card stack">
        <div class="controls">
          <Slider label={text.crowd} setting={crowd} show={whole} />
          <Slider label={text.truth} setting={crowdShare} show={percent} />
          <Slider label={words().epsilon} setting={crowdEpsilon} />
          <Button onPress={live.again}>{text.again}</Button>
        </div>
        <Findings live={live}>{(found) => <Survey found={found} truth={found.asked.share} />}</Findings>
      </div>
    </Chapter>
  );
}
