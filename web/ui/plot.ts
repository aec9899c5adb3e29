// What a chart shows, apart from how it is drawn.

export type Colour = 'public' | 'private' | 'noise' | 'ink' | 'soft';

export interface Series {
  label: string;
  colour: Colour;
  kind: 'line' | 'dashes' | 'bars' | 'band';
  values: number[];
  /** The lower edge of a band. */
  lows?: number[];
  /** In place of the plot's own. */
  places?: number[];
}

export interface Axis {
  label: string;
  show: (value: number) => string;
  logarithmic?: boolean;
  min?: number;
  max?: number;
}

export interface Plot {
  x: Axis;
  y: Axis;
  /** Along the x axis: numbers, or the names of categories. */
  places: number[] | string[];
  series: Series[];
}
