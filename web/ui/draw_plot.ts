// Chart.js, in a chunk of its own, which loads when a chart comes near.
import {
  BarController,
  BarElement,
  CategoryScale,
  Chart,
  type ChartDataset,
  type ChartOptions,
  Filler,
  LinearScale,
  LineController,
  LineElement,
  LogarithmicScale,
  PointElement,
} from 'chart.js';
import type { Axis, Plot, Series } from './plot.ts';

Chart.register(BarController, BarElement, LineController, LineElement, PointElement, Filler);
Chart.register(CategoryScale, LinearScale, LogarithmicScale);

type Dataset = ChartDataset<'line' | 'bar', { x: number | string | undefined; y: number }[]>;

function datasetsOf(series: Series, plot: Plot, colour: string): Dataset[] {
  const points = (values: number[]) => values.map((y, at) => ({ x: (series.places ?? plot.places)[at], y }));
  const data = points(series.values);
  const faded = (share: number) => `color-mix(in srgb, ${colour} ${share}%, transparent)`;
  const line = { type: 'line', data, borderColor: colour, pointRadius: 0, borderWidth: 2.25 } as const;
  switch (series.kind) {
    case 'line':
      return [line];
    case 'dashes':
      return [{ ...line, borderWidth: 1.5, borderDash: [5, 4] }];
    case 'bars':
      return [{ type: 'bar', data, backgroundColor: faded(75), borderRadius: 3, order: 1 }];
    case 'band':
      return [
        { ...line, borderWidth: 0, backgroundColor: faded(18), fill: '+1', order: 2 },
        { ...line, borderWidth: 0, data: points(series.lows ?? []), order: 2 },
      ];
  }
}

function scaleOf(axis: Axis, style: CSSStyleDeclaration, categories = false) {
  const text = { color: style.color, font: { family: style.fontFamily, size: 12 } };
  const isRound = (value: number) => !axis.logarithmic || Number.isInteger(Math.log10(value));
  const callback = (value: number | string) => (isRound(Number(value)) ? axis.show(Number(value)) : null);
  return {
    type: categories ? 'category' : axis.logarithmic ? 'logarithmic' : 'linear',
    min: axis.min,
    max: axis.max,
    offset: categories,
    title: { ...text, display: true, text: axis.label },
    ticks: {
      ...text,
      ...(!categories && { callback, maxRotation: 0, maxTicksLimit: axis.logarithmic ? 99 : 7 }),
    },
    grid: { display: !categories, color: style.borderTopColor, offset: false },
    border: { display: false },
  } as const;
}

/** Draws `plot` over whatever the canvas showed. `colours` has one for each series. */
export function drawPlot(canvas: HTMLCanvasElement, plot: Plot, colours: string[]) {
  const style = getComputedStyle(canvas);
  const datasets = plot.series.flatMap((series, at) => datasetsOf(series, plot, colours[at] ?? style.color));
  const scales = { x: scaleOf(plot.x, style, typeof plot.places[0] === 'string'), y: scaleOf(plot.y, style) };
  const options = { animation: false, maintainAspectRatio: false, events: [], scales } as ChartOptions;
  const chart = Chart.getChart(canvas);
  if (chart) Object.assign(chart, { data: { datasets }, options }).update();
  else new Chart(canvas, { type: 'line', data: { datasets }, options });
}

export const erasePlot = (canvas: HTMLCanvasElement) => Chart.getChart(canvas)?.destroy();
