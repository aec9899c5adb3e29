import type { Colour } from './plot.ts';

/** The first cell of each row is its heading. */
export function Table(props: { label: string; head: string[]; rows: string[][] }) {
  return (
    <div class="scroll" role="group" tabIndex={0} aria-label={props.label}>
      <table>
        <thead>
          <tr>
            {props.head.map((name) => (
              <th scope="col">{name}</th>
            ))}
          </tr>
        </thead>
        <tbody>
          {props.rows.map(([heading, ...cells]) => (
            <tr>
              <th scope="row">{heading}</th>
              {cells.map((cell) => (
                <td>{cell}</td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Figures({ items }: { items: [name: string, value: string, colour?: Colour][] }) {
  return (
    <dl class="figures">
      {items.map(([name, value, colour]) => (
        <div style={colour && { color: `var(--${colour})` }}>
          <dt>{name}</dt>
          <dd>{value}</dd>
        </div>
      ))}
    </dl>
  );
}
