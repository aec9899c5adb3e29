/** One column for each digit. `marks` are second values, drawn as ticks on the same scale. */
export function DigitBars(props: {
  values: number[];
  marks?: number[];
  winner: number | null;
  description: string;
}) {
  const top = Math.max(...props.values, ...(props.marks ?? []), Number.MIN_VALUE);
  const height = (value: number) => `${(100 * Math.max(value, 0)) / top}%`;
  return (
    <div class="digit-bars" role="img" aria-label={props.description}>
      {props.values.map((value, digit) => (
        <div class={digit === props.winner ? 'winner' : undefined}>
          <div>
            <i style={{ height: height(value) }} />
            {props.marks?.[digit] !== undefined && <b style={{ bottom: height(props.marks[digit]) }} />}
          </div>
          {digit}
        </div>
      ))}
    </div>
  );
}
