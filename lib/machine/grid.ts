/** Rows count from 0 at the top, columns from 0 at the left. */
export interface Square {
  row: number;
  column: number;
}

/** Quarter turns clockwise from up. */
export type Heading = 0 | 1 | 2 | 3;
export const UP = 0;
export const RIGHT = 1;
export const DOWN = 2;
export const LEFT = 3;
export const HEADINGS: readonly Heading[] = [UP, RIGHT, DOWN, LEFT];
/** The character for each heading. */
export const ARROWS = "^>v<";

/** How one step in each heading changes the row and the column. */
export const ROW_STEP: readonly number[] = [-1, 0, 1, 0];
export const COLUMN_STEP: readonly number[] = [0, 1, 0, -1];

/** Someone on a grid who faces one way. */
export interface Walker extends Square {
  heading: Heading;
}

/** The heading after so many quarter turns to the right, or to the left if negative. */
export function turned(heading: Heading, quarters: number): Heading {
  return ((heading + quarters) & 3) as Heading;
}

/** The square that lies `distance` in front of a walker, on the grid or not. */
export function ahead({ row, column, heading }: Walker, distance = 1): Square {
  return {
    row: row + ROW_STEP[heading] * distance,
    column: column + COLUMN_STEP[heading] * distance,
  };
}

export const EMPTY = 0;

function offGrid(row: number, column: number): never {
  throw new RangeError(`row ${row}, column ${column} is off the grid`);
}

interface Rectangle {
  readonly rows: number;
  readonly columns: number;
}

function contains({ rows, columns }: Rectangle, row: number, column: number): boolean {
  return row >= 0 && row < rows && column >= 0 && column < columns;
}

/** A square's place, row by row. Unchecked, one past the edge would be on the next row. */
function indexIn(grid: Rectangle, row: number, column: number): number {
  return contains(grid, row, column) ? row * grid.columns + column : offGrid(row, column);
}

/** A Grid that costs nothing for its empty squares. */
export class SparseGrid {
  readonly rows: number;
  readonly columns: number;
  private readonly cells = new Map<number, number>();

  constructor(rows: number, columns: number) {
    this.rows = rows;
    this.columns = columns;
  }

  contains(row: number, column: number): boolean {
    return contains(this, row, column);
  }

  get(row: number, column: number): number {
    return this.cells.get(indexIn(this, row, column)) ?? EMPTY;
  }

  put(row: number, column: number, value: number): number {
    const previous = this.get(row, column);
    if (value === EMPTY) this.cells.delete(indexIn(this, row, column));
    else this.cells.set(indexIn(this, row, column), value);
    return previous;
  }
}

/** A rectangle of squares, each EMPTY or holding a number that the problem gives a meaning. */
export class Grid {
  readonly rows: number;
  readonly columns: number;
  /** Row by row. */
  readonly cells: number[];

  constructor(
    rows: number,
    columns: number,
    cells = new Array<number>(rows * columns).fill(EMPTY),
  ) {
    if (cells.length !== rows * columns) throw new RangeError("the cells do not fill the grid");
    this.rows = rows;
    this.columns = columns;
    this.cells = cells;
  }

  contains(row: number, column: number): boolean {
    return contains(this, row, column);
  }

  get(row: number, column: number): number {
    return this.cells[indexIn(this, row, column)];
  }

  /** Puts `value` on a square and returns what was there. */
  put(row: number, column: number, value: number): number {
    const index = indexIn(this, row, column);
    const previous = this.cells[index];
    this.cells[index] = value;
    return previous;
  }

  copy(): Grid {
    return new Grid(this.rows, this.columns, this.cells.slice());
  }

  /** The squares that are not empty, row by row. */
  occupied(): Square[] {
    const { columns } = this;
    return this.cells.flatMap((value, index) =>
      value === EMPTY ? [] : { row: Math.floor(index / columns), column: index % columns },
    );
  }
}
