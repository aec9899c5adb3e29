import { SIDE } from '../data/mnist.ts';

/** In pixels of the 28×28 square. */
export type Point = [x: number, y: number];
export type Stroke = Point[];

export const PEN_WIDTH = 2.3;

// The first point is given twice, so that a single tap leaves a dot.
export const pathOf = (strokes: Stroke[]) =>
  strokes.map((stroke) => `M${String(stroke[0])}L${stroke.join(' ')}`).join('');

/** MNIST's digits fill a box of 20 pixels in the middle of the square, so a drawn one must too. */
export function boxedLikeMnist(strokes: Stroke[]): Stroke[] {
  const extent = (axis: 0 | 1) => {
    const values = strokes.flat().map((point) => point[axis]);
    const [low, high] = [Math.min(...values), Math.max(...values)];
    return { middle: (low + high) / 2, size: high - low };
  };
  const [across, down] = [extent(0), extent(1)];
  const scale = (20 - PEN_WIDTH) / Math.max(across.size, down.size, 1);
  return strokes.map((stroke) =>
    stroke.map(([x, y]) => [SIDE / 2 + (x - across.middle) * scale, SIDE / 2 + (y - down.middle) * scale]),
  );
}

export function pixelsOf(strokes: Stroke[]): Uint8Array {
  const pen = new OffscreenCanvas(SIDE, SIDE).getContext('2d', { willReadFrequently: true });
  if (!pen) throw new Error('no canvas');
  Object.assign(pen, { lineWidth: PEN_WIDTH, lineCap: 'round', lineJoin: 'round' });
  pen.stroke(new Path2D(pathOf(strokes)));
  return Uint8Array.from(pen.getImageData(0, 0, SIDE, SIDE).data.filter((_, place) => place % 4 === 3));
}
