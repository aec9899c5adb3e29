import type { RefObject } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { namedError } from '../engine/errors.ts';
import { words } from '../text/index.ts';
import { isDark } from '../settings.ts';
import type { Plot } from './plot.ts';
import { Failure } from './status.tsx';
import { Table } from './table.tsx';

const MOST_TABLE_ROWS = 17;

const loadDrawing = () => import('./draw_plot.ts');

/** True from when the element first comes within a screen of the view. */
function useComesNear(element: RefObject<Element | null>) {
  const [near, setNear] = useState(false);
  useEffect(() => {
    const watcher = new IntersectionObserver(
      (entries) => {
        if (entries.some(({ isIntersecting }) => isIntersecting)) setNear(true);
      },
      { rootMargin: '100%' },
    );
    if (element.current) watcher.observe(element.current);
    return () => watcher.disconnect();
  }, []);
  return near;
}

function rowsOf({ places, series, x, y }: Plot): string[][] {
  const step = Math.ceil(places.length / MOST_TABLE_ROWS);
  const cell = (...values: (number | undefined)[]) =>
    values.flatMap((value) => (value === undefined ? [] : y.show(value))).join(' – ');
  return places
    .map((place, at) => ({ place, at }))
    .filter(({ at }) => at % step === 0 || at === places.length - 1)
    .map(({ place, at }) => [
      typeof place === 'string' ? place : x.show(place),
      ...series.map(({ lows, values }) => cell(lows?.[at], values[at])),
    ]);
}

/** A chart, with its description and its numbers as text. */
export function Chart({ plot, description }: { plot: Plot; description: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const legend = useRef<HTMLUListElement>(null);
  const [failure, setFailure] = useState<Error>();

  const near = useComesNear(canvas);

  useEffect(() => {
    if (!near) return;
    let timer: number;
    const draw = ({ drawPlot }: Awaited<ReturnType<typeof loadDrawing>>) => {
      // The style sheet owns the colours, so they are read off the legend.
      const swatches = [...(legend.current?.querySelectorAll('i') ?? [])];
      const colours = swatches.map((swatch) => getComputedStyle(swatch).color);
      if (canvas.current) drawPlot(canvas.current, plot, colours);
    };
    // A task for each chart, so that drawing them all does not hold up the page.
    loadDrawing().then(
      (drawing) => (timer = window.setTimeout(draw, 0, drawing)),
      () => setFailure(namedError('DownloadError')),
    );
    return () => clearTimeout(timer);
  }, [near, plot, isDark.value]);

  useEffect(() => {
    const drawnOn = canvas.current;
    if (!near || !drawnOn) return;
    return () => void loadDrawing().then(({ erasePlot }) => erasePlot(drawnOn));
  }, [near]);

  return (
    <div class="chart">
      <ul ref={legend} class="legend">
        {plot.series.map(({ label, colour, kind }) => (
          <li>
            <i class={kind} style={{ color: `var(--${colour})` }} />
            {label}
          </li>
        ))}
      </ul>
      <div class="plot">
        <canvas ref={canvas} role="img" aria-label={description} />
      </div>
      <Failure error={failure} />
      {plot.places.length > 0 && (
        <details>
          <summary>{words().asTable}</summary>
          <Table
            label={description}
            head={[plot.x.label, ...plot.series.map(({ label }) => label)]}
            rows={rowsOf(plot)}
          />
        </details>
      )}
    </div>
  );
}
