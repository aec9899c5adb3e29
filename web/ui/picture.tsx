import { useLayoutEffect, useRef } from 'preact/hooks';
import { SIDE } from '../data/mnist.ts';

/** 28×28 pixels of ink. With no label it is decoration for the text beside it. */
export function Picture({ pixels, label }: { pixels: Uint8Array; label?: string }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useLayoutEffect(() => {
    const image = new ImageData(SIDE, SIDE);
    image.data.fill(255);
    pixels.forEach((ink, place) => (image.data[4 * place + 3] = ink));
    canvas.current?.getContext('2d', { willReadFrequently: true })?.putImageData(image, 0, 0);
  }, [pixels]);
  return (
    <canvas
      ref={canvas}
      class="picture"
      width={SIDE}
      height={SIDE}
      role="img"
      aria-label={label}
      aria-hidden={!label}
    />
  );
}
