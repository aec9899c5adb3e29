import type { Exchange, LabState } from 'pate-wasm';
import { DIGITS } from '../data/mnist.ts';
import { signed, whole } from '../text/format.ts';
import { words } from '../text/index.ts';
import { Button, Switch } from '../ui/controls.tsx';
import { DigitBars } from '../ui/digit_bars.tsx';
import { Picture } from '../ui/picture.tsx';
import { Table } from '../ui/table.tsx';
import { curtainOpen, imageOfTurn, shown, showTurn, task } from './store.ts';

const MOST_TURNS_SHOWN = 28;

function RawVotes(props: { exchange: Exchange; label: number | null; threshold: number }) {
  const text = words().curtain;
  const { counts, noisyCounts, noisyTop } = props.exchange;
  const rows = [[text.votes, ...counts.map(whole)]];
  if (noisyCounts.length > 0) {
    rows.push([text.noise, ...noisyCounts.map((noisy, digit) => signed(noisy - (counts[digit] ?? 0)))]);
    rows.push([text.noisyVotes, ...noisyCounts.map(whole)]);
  }
  return (
    <div class="behind stack" data-testid="raw-votes">
      <p class="side private">{words().holderOnly}</p>
      <DigitBars values={counts} marks={noisyCounts} winner={props.label} description={text.bars} />
      <p class="small">{text.bars}</p>
      <Table label={text.votes} head={[text.digit, ...DIGITS]} rows={rows} />
      {noisyTop !== null && <p class="small">{text.threshold(whole(noisyTop), props.threshold)}</p>}
    </div>
  );
}

export function Answer({ state }: { state: LabState }) {
  const { byHand: text, curtain } = words();
  const { turn = -1, repeated, exchange } = shown.value ?? {};
  const label = state.turns[turn]?.label;
  const pixels = imageOfTurn(turn);
  const onCurtain = () => {
    if (state.turns.length > 0) void showTurn(turn < 0 ? state.turns.length - 1 : turn);
  };
  return (
    <>
      <div class="answer" role="status" data-testid="answer">
        <span class="tile">{pixels && <Picture pixels={pixels} />}</span>
        {label === undefined ? (
          <p class="small">{text.pick}</p>
        ) : (
          <p>
            <strong>{label === null ? text.refused : text.answered(label)}</strong>{' '}
            {repeated && text.repeated}
          </p>
        )}
      </div>
      <div>
        <Switch label={curtain.title} current={curtainOpen} onChange={onCurtain} />
        <p class="small">{curtain.warning}</p>
      </div>
      {curtainOpen.value && exchange && label !== undefined && (
        <RawVotes exchange={exchange} label={label} threshold={state.plan.mechanism.threshold} />
      )}
    </>
  );
}

export function History({ state }: { state: LabState }) {
  const text = words().byHand;
  const latest = [...state.turns.entries()].slice(-MOST_TURNS_SHOWN).reverse();
  if (latest.length === 0) return null;
  return (
    <div>
      <p class="small">{text.history}</p>
      <div class="history">
        {latest.map(([turn, { label }]) => {
          const pixels = imageOfTurn(turn);
          return (
            <Button
              key={turn}
              look="tile"
              label={`${text.query(turn + 1)} ${label === null ? text.refused : text.answered(label)}`}
              current={turn === shown.value?.turn}
              off={task.running}
              onPress={() => showTurn(turn)}
            >
              {pixels && <Picture pixels={pixels} />}
              <b>{label ?? '?'}</b>
            </Button>
          );
        })}
      </div>
    </div>
  );
}
