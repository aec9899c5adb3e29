import { useLive } from '../engine/live.ts';
import type { ResultOf } from '../engine/messages.ts';
import { settings } from '../settings.ts';
import { percent, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button, Slider } from '../ui/controls.tsx';
import { Figures } from '../ui/table.tsx';
import { Chapter, Findings } from './chapter.tsx';

function Bar({ share, colour, value }: { share: number; colour: string; value: string }) {
  return (
    <td>
      <i style={{ '--share': share, background: `var(--${colour})` }} />
      {value}
    </td>
  );
}

function Contest({ found }: { found: ResultOf<'contestNoisyMax'> }) {
  const text = words().noisyMax;
  const most = Math.max(...found.counts);
  return (
    <>
      <table class="contest">
        <thead>
          <tr>
            <th scope="col">{text.disease}</th>
            <th scope="col">{text.count}</th>
            <th scope="col">{text.wins(whole(found.rounds))}</th>
          </tr>
        </thead>
        <tbody>
          {found.counts.map((count, place) => {
            const wins = found.winRates[place] ?? 0;
            return (
              <tr>
                <th scope="row">{text.diseases[place]}</th>
                <Bar share={count / most} colour="private" value={whole(count)} />
                <Bar share={wins} colour={place === 0 ? 'public' : 'noise'} value={percent(wins)} />
              </tr>
            );
          })}
        </tbody>
      </table>
      <Figures items={[[text.wrong, percent(found.wrongRate), 'noise']]} />
    </>
  );
}

export function NoisyMax() {
  const { maxEpsilon, lead } = settings;
  const live = useLive('contestNoisyMax', { epsilon: maxEpsilon.current.value, lead: lead.current.value });
  return (
    <Chapter name="noisyMax">
      <div class="card stack">
        <div class="controls">
          <Slider label={words().epsilon} setting={maxEpsilon} />
          <Slider label={words().noisyMax.lead} setting={lead} />
          <Button onPress={live.again}>{words().newNoise}</Button>
        </div>
        <Findings live={live}>{(found) => <Contest found={found} />}</Findings>
      </div>
    </Chapter>
  );
}
