// One table drives the controls and the URL. Only values listed here can reach the URL, so nothing from a file does.
import { computed, effect, signal, type Signal } from '@preact/signals';

export interface Setting<Value> {
  choices: readonly Value[];
  initial: Value;
  current: Signal<Value>;
}

function setting<const Value>(initial: NoInfer<Value>, choices: readonly Value[]): Setting<Value> {
  return { choices, initial, current: signal(initial) };
}

const steps = (initial: number, choices: number[]) => setting<number>(initial, choices);

const EPSILONS = [0.05, 0.1, 0.2, 0.3, 0.5, 0.7, 1, 1.5, 2, 3, 5, 8];
const SHARES = [0.01, 0.05, 0.1, 0.2, 0.3, 0.4, 0.5, 0.6, 0.7, 0.8, 0.9];

export const settings = {
  lang: setting(navigator.language.startsWith('zh') ? 'zh' : 'en', ['en', 'zh']),
  theme: setting('auto', ['auto', 'light', 'dark']),

  epsilon: steps(1, EPSILONS),
  teachers: steps(0, [0, 10, 25, 50, 100, 150, 250, 400, 600, 1000, 2000]),
  mechanism: setting('gaussian', ['gaussian', 'laplace', 'confident']),

  clinicNoise: setting(false, [false, true]),
  clinicEpsilon: steps(0.5, EPSILONS),
  crowd: steps(1000, [30, 100, 300, 1000, 3000, 10_000, 30_000, 100_000]),
  crowdShare: steps(0.2, SHARES),
  crowdEpsilon: steps(1, EPSILONS),
  bandEpsilon: steps(0.5, EPSILONS.slice(1, -2)),
  bandDelta: steps(0, [0, 1e-5, 1e-3, 0.01, 0.1]),
  prior: steps(0.5, SHARES),
  laplaceEpsilon: steps(0.3, EPSILONS.slice(1, -2)),
  sensitivity: steps(1, [1, 2, 3, 4, 5]),
  maxEpsilon: steps(0.2, EPSILONS),
  lead: steps(5, [1, 2, 3, 5, 8, 12, 20, 30, 50]),
  toyTeachers: steps(80, [1, 3, 10, 20, 40, 80, 150]),
  toyEpsilon: steps(1, EPSILONS),
  agreement: steps(0.9, [0.5, 0.52, 0.55, 0.6, 0.65, 0.7, 0.8, 0.9, 1]),
  costScale: steps(4, [2, 4, 10, 20, 40, 100]),
  costQueries: steps(1000, [10, 30, 100, 300, 1000, 3000, 9000]),
  attackEpsilon: steps(1, EPSILONS.slice(3)),
  membershipEpsilon: steps(1, EPSILONS.slice(3)),

  tableEpsilon: steps(1, EPSILONS),
};

const systemDark = matchMedia('(prefers-color-scheme: dark)');
const systemIsDark = signal(systemDark.matches);
systemDark.addEventListener('change', ({ matches }) => (systemIsDark.value = matches));

export const isDark = computed(() => {
  const theme = settings.theme.current.value;
  return theme === 'auto' ? systemIsDark.value : theme === 'dark';
});

export function keepSettingsInUrl() {
  const table: [string, Setting<unknown>][] = Object.entries(settings);
  const given = new URLSearchParams(location.search);
  for (const [name, { choices, initial, current }] of table) {
    current.value = choices.find((choice) => String(choice) === given.get(name)) ?? initial;
  }
  effect(() => {
    const changed = table.filter(([, { current, initial }]) => current.value !== initial);
    const search = new URLSearchParams(changed.map(([name, { current }]) => [name, String(current.value)]));
    // Browsers limit how often the URL may change, and a slider changes faster.
    const timer = setTimeout(() => {
      history.replaceState(null, '', Object.assign(new URL(location.href), { search: search.toString() }));
    }, 150);
    return () => clearTimeout(timer);
  });
}
