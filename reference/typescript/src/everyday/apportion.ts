// Unbiased controlled rounding: ASG-2 and ASG-3.
import { at, exactSum } from "../lists.ts";
import type { Stream } from "../stream.ts";

/** A cell of the table. Its value is `whole × R + part`, and it is open while `part` is not 0. */
type Cell = { whole: number; part: bigint; row: Line; column: Line };

/** A row or a column. */
class Line {
  /** The cells that may still be open, in reverse order, so that the first is on top of the stack. */
  private readonly stack: Cell[] = [];

  putFirst(cell: Cell): void {
    this.stack.push(cell);
  }

  firstOpen(other?: Cell): Cell | undefined {
    while (this.stack.at(-1)?.part === 0n) this.stack.pop();
    const first = this.stack.at(-1);
    if (first === undefined || first !== other) return first;
    this.stack.pop();
    const second = this.firstOpen();
    this.stack.push(first);
    return second;
  }
}

/** Walks from a row until it meets its own path, and returns that cycle of open cells (ASG-3). */
function cycleFrom(start: Line): Cell[] {
  const taken: Cell[] = [];
  const leftAt = new Map<Line, number>();
  let line = start;
  while (!leftAt.has(line)) {
    const cell = line.firstOpen(taken.at(-1));
    if (!cell) throw new RangeError("A line whose sum is a multiple of R cannot have just one open cell.");
    leftAt.set(line, taken.length);
    taken.push(cell);
    line = line === cell.row ? cell.column : cell.row;
  }
  return taken.slice(leftAt.get(line));
}

/** One step of ASG-2, which closes at least one cell. */
function shiftRound(cycle: Cell[], R: bigint, stream: Stream): void {
  let up = R;
  let down = R;
  for (const [i, { part }] of cycle.entries()) {
    const roomUp = i % 2 === 0 ? R - part : part;
    if (roomUp < up) up = roomUp;
    if (R - roomUp < down) down = R - roomUp;
  }
  const shift = stream.below(up + down) < down ? up : -down;
  for (const [i, cell] of cycle.entries()) {
    cell.part += i % 2 === 0 ? shift : -shift;
    if (cell.part === R) {
      cell.whole++;
      cell.part = 0n;
    }
  }
}

/** ASG-2: for each size, a count for each ratio. */
export function apportion(sizes: number[], ratios: bigint[], stream: Stream): number[][] {
  const R = exactSum(ratios);
  const exactSizes = sizes.map(BigInt);
  const total = exactSum(exactSizes);
  const values = exactSizes.map((size) => ratios.map((ratio) => size * ratio));
  values.push(ratios.map((ratio) => (R - ((total * ratio) % R)) % R));

  const rows = values.map(() => new Line());
  const columns = ratios.map(() => new Line());
  const table = values.map((row, i) =>
    row.map(
      (value, j): Cell => ({ whole: Number(value / R), part: value % R, row: at(rows, i), column: at(columns, j) }),
    ),
  );
  for (const cell of table.flat().reverse()) {
    cell.row.putFirst(cell);
    cell.column.putFirst(cell);
  }

  for (const row of rows) {
    while (row.firstOpen()) shiftRound(cycleFrom(row), R, stream);
  }
  return table.slice(0, -1).map((row) => row.map(({ whole }) => whole));
}
