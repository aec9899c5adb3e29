import { useLive } from '../engine/live.ts';
import type { ResultOf } from '../engine/messages.ts';
import { settings } from '../settings.ts';
import { percent, percentBound, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button, Slider, Switch } from '../ui/controls.tsx';
import { Figures } from '../ui/table.tsx';
import { Chapter, Findings } from './chapter.tsx';

function Patients({ count, exposed }: { count: number; exposed: boolean }) {
  const target = exposed ? 'target exposed' : 'target';
  return (
    <div class="patients" role="img" aria-label={words().clinic.patients(count)}>
      {Array.from({ length: count }, (_, place) => (
        <svg viewBox="0 0 20 24" class={place === count - 1 ? target : undefined}>
          <circle cx="10" cy="6.5" r="4.5" />
          <path d="M2 23v-3a8 7.5 0 0 1 16 0v3z" />
        </svg>
      ))}
    </div>
  );
}

function Subtraction({ found, noisy }: { found: ResultOf<'subtractCounts'>; noisy: boolean }) {
  const text = words().clinic;
  const age = found.patients.at(-1)?.age ?? 0;
  const look = noisy ? (found.guessedIll ? '' : 'good') : 'bad';
  const term = (value: number, caption: string) => (
    <p>
      <strong>{whole(value)}</strong> <span class="small">{caption}</span>
    </p>
  );
  return (
    <>
      <Patients count={found.patients.length} exposed={!noisy} />
      <div class={noisy ? 'sum noisy' : 'sum'}>
        {term(found.all, text.all)}
        <b>−</b>
        {term(found.younger, text.younger(age))}
        <b>=</b>
        {term(found.all - found.younger, text.difference(age))}
      </div>
      <p role="status" class={`notice ${look}`}>
        {noisy ? text.guessed(found.guessedIll) : text.exposed}
      </p>
      <Figures
        items={[
          [text.guessRate(whole(found.clinics)), percent(found.guessRate)],
          [text.bestGuessRate, percentBound(found.bestGuessRate)],
        ]}
      />
    </>
  );
}

export function Clinic() {
  const { clinicNoise, clinicEpsilon } = settings;
  const noisy = clinicNoise.current.value;
  const live = useLive('subtractCounts', noisy ? { epsilon: clinicEpsilon.current.value } : {});
  return (
    <Chapter name="clinic">
      <div class="card stack">
        <div class="controls">
          <Switch label={words().clinic.noise} current={clinicNoise.current} />
          <Slider label={words().epsilon} setting={clinicEpsilon} disabled={!noisy} />
          <Button off={!noisy} onPress={live.again}>
            {words().newNoise}
          </Button>
        </div>
        <Findings live={live}>
          {(found) => <Subtraction found={found} noisy={found.asked.epsilon !== undefined} />}
        </Findings>
      </div>
    </Chapter>
  );
}
