import type { ComponentChildren } from 'preact';

/** The first cell heads its row. On a phone each row becomes a block, whose cells carry their column's title. */
export function Table({ titles, rows }: { titles: string[]; rows: ComponentChildren[][] }) {
  return (
    <table>
      <thead>
        <tr>
          {titles.map((title, column) => (
            <th key={column} scope="col">
              {title}
            </th>
          ))}
        </tr>
      </thead>
      <tbody>
        {rows.map(([head, ...cells], row) => (
          <tr key={row}>
            <th scope="row">{head}</th>
            {cells.map((cell, column) => (
              <td key={column} data-title={titles[column + 1]}>
                {cell}
              </td>
            ))}
          </tr>
        ))}
      </tbody>
    </table>
  );
}

export function Estimate({ value, interval }: { value: string; interval?: string }) {
  return (
    <>
      <b>{value}</b> {interval && <span class="interval">{interval}</span>}
    </>
  );
}
