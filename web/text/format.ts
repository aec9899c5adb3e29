// English and Chinese write numbers alike.
import type { Cost } from 'pate-wasm';

function formatter(options: Intl.NumberFormatOptions) {
  const format = new Intl.NumberFormat('en', options);
  return (value: number) => format.format(value).replace('-', '−');
}

export const whole = formatter({ maximumFractionDigits: 0, signDisplay: 'negative' });
export const signed = formatter({ maximumFractionDigits: 0, signDisplay: 'exceptZero' });
export const brief = formatter({ maximumSignificantDigits: 3 });
export const twoPlaces = formatter({
  minimumFractionDigits: 2,
  maximumFractionDigits: 2,
  signDisplay: 'negative',
});
export const threePlaces = formatter({ minimumFractionDigits: 3, maximumFractionDigits: 3 });
export const percent = formatter({ style: 'percent', maximumFractionDigits: 1 });
export const accuracy = formatter({ style: 'percent', minimumFractionDigits: 1, maximumFractionDigits: 1 });

// A bound is shown rounded up. The last digits of a double are dropped first, or 0.1 + 0.2 would show as 0.3001.
function upward(options: Intl.NumberFormatOptions) {
  const format = formatter({ ...options, roundingMode: 'ceil' });
  return (value: number) => format(Number(value.toPrecision(12)));
}

export const bound = upward({ maximumSignificantDigits: 4 });
export const percentBound = upward({ style: 'percent', maximumFractionDigits: 1 });
export const percentFloor = formatter({ style: 'percent', maximumFractionDigits: 1, roundingMode: 'floor' });

export const cost = ({ epsilon, delta }: Pick<Cost, 'epsilon' | 'delta'>) =>
  `ε\u00a0=\u00a0${bound(epsilon)}, δ\u00a0=\u00a0${bound(delta)}`;
